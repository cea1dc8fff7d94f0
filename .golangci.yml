version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Nothing can be done about these, and no data is at stake.
      exclude-functions:
        - (net.Conn).Close
        - (net.Listener).Close
        - (*net.conn).Close
        - (*os.File).Close

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
