// This starts the client, and does for it what would take Go too many calls, or needs a try.
"use strict";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const context = (id) => /** @type {CanvasRenderingContext2D} */ (/** @type {HTMLCanvasElement} */ (element(id)).getContext("2d"));

const pixels = context("pixels");
const letters = context("letters");
let columnWidth = 0;
let lineHeight = 0;

// The parts of a glyph's style in a browser.Frame.
const colorMask = 0xffffff;
const boldFlag = 1 << 24;
const wideFlag = 1 << 25;

/** The style that the letters are set to, or -1. Setting it costs more than a letter does. */
let penStyle = -1;

/**
 * A font's own lines would not meet. Each of these has its left, right, top and bottom, in halves of a cell.
 * @type {Record<string, number[] | undefined>}
 */
const lines = { "─": [0, 2, 1, 1], "│": [1, 1, 0, 2], "┌": [1, 2, 1, 2], "┐": [0, 1, 1, 2], "└": [1, 2, 0, 1], "┘": [0, 1, 0, 1] };

/** @type {AudioContext | undefined} */
let speakers;
let soundEnd = 0;

// A browser lets sound start only in answer to the player.
for (const kind of ["pointerup", "touchend", "keydown"]) {
	addEventListener(kind, () => {
		speakers = speakers || new AudioContext({ sampleRate: 22050 }); // the client's own rate, so that its chunks join
		void speakers.resume();
	});
}

/** @type {number[] | undefined} what page.room returns, until the window changes */
let knownRoom;

// A phone's keyboard covers the window, and shrinks only this viewport.
const viewport = /** @type {VisualViewport} */ (window.visualViewport);
for (const kind of ["resize", "scroll"]) {
	viewport.addEventListener(kind, () => {
		const isZoomed = viewport.scale > 1;
		document.body.style.top = isZoomed ? "" : `${viewport.offsetTop}px`;
		document.body.style.height = isZoomed ? "" : `${viewport.height}px`;
		knownRoom = undefined;
	});
}

/** @param {number} style */
function setPen(style) {
	if (penStyle < 0 || (style & colorMask) !== (penStyle & colorMask)) {
		letters.fillStyle = `#${(style & colorMask).toString(16).padStart(6, "0")}`;
	}
	if (penStyle < 0 || (style & boldFlag) !== (penStyle & boldFlag)) {
		letters.font = `${style & boldFlag ? "bold" : ""} ${Math.floor(1.6 * columnWidth)}px monospace`;
	}
	penStyle = style;
}

/** @type {(cell: number, char: string, style: number) => void} */
function paintGlyph(cell, char, style) {
	const columns = pixels.canvas.width;
	const x = (cell % columns) * columnWidth;
	const y = Math.floor(cell / columns) * lineHeight;
	const width = style & wideFlag ? 2 * columnWidth : columnWidth;
	letters.clearRect(x, y, width, lineHeight);
	if (char === " ") return;
	setPen(style);
	const line = lines[char];
	if (line) {
		const [left, right, top, bottom] = line;
		const thickness = Math.ceil(columnWidth / 10);
		letters.fillRect(x + ((left * width) >> 1), y + (lineHeight >> 1), ((right - left) * width) >> 1, thickness);
		letters.fillRect(x + (width >> 1), y + ((top * lineHeight) >> 1), thickness, ((bottom - top) * lineHeight) >> 1);
	} else {
		letters.fillText(char, x + width / 2, y + lineHeight / 2, width);
	}
}

const page = {
	/** @returns {number[]} the width and the height that the cells may take, in CSS pixels, and the device's pixels in one */
	room() {
		knownRoom = knownRoom || [element("room").clientWidth, element("room").clientHeight, devicePixelRatio];
		return knownRoom;
	},

	/** @type {(columns: number, rows: number, width: number, height: number) => void} */
	layout(columns, rows, width, height) {
		columnWidth = width;
		lineHeight = height;
		pixels.canvas.width = columns;
		pixels.canvas.height = 2 * rows;
		letters.canvas.width = columns * width; // which also resets the pen
		letters.canvas.height = rows * height;
		letters.textAlign = "center";
		letters.textBaseline = "middle";
		penStyle = -1;
		element("cells").style.width = `${letters.canvas.width / devicePixelRatio}px`;
		element("cells").style.height = `${letters.canvas.height / devicePixelRatio}px`;
		element("status").hidden = true;
	},

	/**
	 * paint takes a browser.Frame, of whose glyphs so many bytes are in use.
	 * @type {(picture: ImageData, glyphs: Uint8Array, size: number) => void}
	 */
	paint(picture, glyphs, size) {
		pixels.putImageData(picture, 0, 0);
		const words = new Uint32Array(glyphs.buffer, 0, size / 4);
		for (let i = 0; i < words.length; i += 3) {
			paintGlyph(words[i], String.fromCodePoint(words[i + 1]), words[i + 2]);
		}
	},

	/**
	 * play queues samples of 16 bits, and returns the seconds of sound that are then queued.
	 * @type {(bytes: Uint8Array, rate: number) => number}
	 */
	play(bytes, rate) {
		if (!speakers || speakers.state !== "running") return 0;
		const samples = new Int16Array(bytes.buffer);
		const buffer = speakers.createBuffer(1, samples.length, rate);
		const channel = buffer.getChannelData(0);
		for (let i = 0; i < samples.length; i++) channel[i] = samples[i] / 0x8000;
		const source = new AudioBufferSourceNode(speakers, { buffer });
		source.connect(speakers.destination);
		soundEnd = Math.max(soundEnd, speakers.currentTime);
		source.start(soundEnd);
		soundEnd += buffer.duration;
		return soundEnd - speakers.currentTime;
	},

	/** @type {(name: string) => string} */
	load(name) {
		try {
			return localStorage.getItem(`netsnake/${name}`) || "";
		} catch {
			return ""; // the player has blocked it
		}
	},

	/** @type {(name: string, text: string) => boolean} */
	save(name, text) {
		try {
			localStorage.setItem(`netsnake/${name}`, text);
			return true;
		} catch {
			return false; // it is blocked, or full
		}
	},
};
Object.assign(window, { page });

/** @typedef {{importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go */
async function start() {
	/** @type {Go} */
	const go = new (Reflect.get(window, "Go"))(); // from wasm_exec.js
	const { instance } = await WebAssembly.instantiateStreaming(fetch("netsnake.wasm"), go.importObject);
	await go.run(instance);
	throw new Error("netsnake has stopped");
}

start().catch((/** @type {Error} */ error) => Object.assign(element("status"), { hidden: false, textContent: error.message }));
