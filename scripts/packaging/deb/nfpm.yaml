# scripts/release copies this folder over a Linux build, and runs nfpm there.
name: netsnake
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: games
priority: optional
maintainer: The netsnake authors
license: MIT
description: |-
  Snake over TCP: a console client and an epoll server
  netsnake plays Snake in a terminal, alone or against people and bots.
  netsnaked serves it, and the original C client too.
  netsnake-ssh lets people play with nothing but ssh,
  and netsnake-web in a browser.
  .
  No server runs until its systemd unit is enabled.
suggests:
  - pulseaudio-utils | alsa-utils

contents:
  - {src: netsnake, dst: /usr/bin/netsnake}
  - {src: netsnaked, dst: /usr/bin/netsnaked}
  - {src: netsnake-ssh, dst: /usr/bin/netsnake-ssh}
  - {src: netsnake-web, dst: /usr/bin/netsnake-web}
  - {src: man/netsnake.6.gz, dst: /usr/share/man/man6/netsnake.6.gz}
  - {src: man/netsnaked.8.gz, dst: /usr/share/man/man8/netsnaked.8.gz}
  - {src: man/netsnake-ssh.8.gz, dst: /usr/share/man/man8/netsnake-ssh.8.gz}
  - {src: man/netsnake-web.8.gz, dst: /usr/share/man/man8/netsnake-web.8.gz}
  - {src: copyright, dst: /usr/share/doc/netsnake/copyright}
  - {src: LICENSE, dst: /usr/share/doc/netsnake/LICENSE}
  - {src: "*.md", dst: /usr/share/doc/netsnake/}
  - {src: docs/*, dst: /usr/share/doc/netsnake/docs/}
  - {src: scripts/bots/greedy.py, dst: /usr/share/doc/netsnake/scripts/bots/greedy.py}
  - {src: lintian-overrides, dst: /usr/share/lintian/overrides/netsnake}
  - {src: netsnaked.service, dst: /usr/lib/systemd/system/netsnaked.service}
  - {src: netsnaked.preset, dst: /usr/lib/systemd/system-preset/90-netsnake.preset}
  - {src: netsnaked.env, dst: /etc/default/netsnaked, type: config}
  - {src: netsnake-ssh.service, dst: /usr/lib/systemd/system/netsnake-ssh.service}
  - {src: netsnake-web.service, dst: /usr/lib/systemd/system/netsnake-web.service}
  - {src: netsnake-ssh.env, dst: /etc/default/netsnake-ssh, type: config}
  - {src: netsnake-web.env, dst: /etc/default/netsnake-web, type: config}

scripts:
  postinstall: postinst
  preremove: prerm
  postremove: postrm
