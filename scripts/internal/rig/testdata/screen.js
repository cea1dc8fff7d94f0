// This keeps the letters that the web client paints, for rig.Browser to read.
"use strict";
{
	/** @type {string[]} */
	let cells = [];
	let columns = 1;
	const wide = 1 << 25; // as in browser.Frame

	/**
	 * @typedef {object} Page
	 * @property {(columns: number, rows: number, width: number, height: number) => void} layout
	 * @property {(picture: ImageData, glyphs: Uint8Array, size: number) => void} paint
	 */

	/** @param {Page} page */
	const watch = (page) => {
		const { layout, paint } = page;
		page.layout = (...args) => {
			columns = args[0];
			cells = Array(columns * args[1]).fill(" ");
			layout(...args);
		};
		page.paint = (picture, glyphs, size) => {
			paint(picture, glyphs, size);
			const words = new Uint32Array(glyphs.buffer, 0, size / 4);
			for (let i = 0; i < words.length; i += 3) {
				cells[words[i]] = String.fromCodePoint(words[i + 1]);
				if (words[i + 2] & wide) cells[words[i] + 1] = "";
			}
		};
		Object.defineProperty(window, "page", { value: page });
	};
	Object.defineProperty(window, "page", { configurable: true, set: watch });
	Object.assign(window, { screenText: () => cells.map((char, i) => ((i + 1) % columns ? char : `${char}\n`)).join("") });
}
