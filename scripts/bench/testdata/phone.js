// This times the web client's draws, and plays it by what it paints, for TestMeasureBrowser.
"use strict";
{
	/** @typedef {{Row: number, Col: number}} Point */
	/** @typedef {{room: () => number[], paint: (picture: ImageData, glyphs: Uint8Array, size: number) => void}} Page */

	/** The swipes on the screen, in the order of game.Direction. */
	const steps = [{ Row: -1, Col: 0 }, { Row: 0, Col: -1 }, { Row: 1, Col: 0 }, { Row: 0, Col: 1 }];
	const [up, left, down, right] = steps.keys();

	/** @param {number} direction */
	const swipe = (direction) => {
		/** @type {(kind: string, length: number) => void} */
		const send = (kind, length) => {
			const clientX = 200 + length * steps[direction].Col;
			const clientY = 200 + length * steps[direction].Row;
			document.body.dispatchEvent(new PointerEvent(kind, { bubbles: true, pointerType: "touch", clientX, clientY }));
		};
		send("pointerdown", 0);
		send("pointermove", 30);
		send("pointerup", 30);
	};

	/** @type {number[]} in milliseconds, from when the client asks for its room until it has painted */
	const draws = [];
	/** @type {(pixels: Uint32Array) => void} */
	let look = () => {};
	let drawStart = 0;

	/** @type {Page} */
	const client = Reflect.get(window, "page");
	const { room, paint } = client;
	client.room = () => {
		drawStart = performance.now();
		return room();
	};
	client.paint = (picture, glyphs, size) => {
		paint(picture, glyphs, size);
		draws.push(performance.now() - drawStart);
		look(new Uint32Array(picture.data.buffer));
	};

	/**
	 * readBoard returns the size of the board on the screen, and the cells that the player's head touches. A gliding one touches two.
	 * @param {Uint32Array} pixels
	 */
	const readBoard = (pixels) => {
		const white = 0xffffffff;
		const scale = 2;
		const width = /** @type {HTMLCanvasElement} */ (document.getElementById("pixels")).width;
		const corner = pixels.findIndex((pixel) => pixel !== pixels[0]); // of the walls

		/** @param {number} stride */
		const cellsAlongWall = (stride) => {
			let length = 0;
			while (pixels[corner + length * stride] === pixels[corner]) length++;
			return (length - 2) / scale;
		};
		const rows = cellsAlongWall(width);
		const cols = cellsAlongWall(1);
		const heads = [];
		for (let Row = 0; Row < rows; Row++) {
			for (let Col = 0; Col < cols; Col++) {
				const first = corner + (1 + scale * Row) * width + 1 + scale * Col;
				if (pixels[first] === white || pixels[first + width + 1] === white) heads.push({ Row, Col });
			}
		}
		return { rows, cols, heads };
	};

	/** @type {{Seen: Point, Direction: number}[]} on the server's board */
	const swipes = [];

	/**
	 * steer turns towards the middle of the board on every second cell, at a random time after it sees that.
	 * @param {number} reaction the longest such time, in milliseconds
	 */
	const steer = (reaction) => {
		/** @type {Point | undefined} */
		let head;
		/** @type {Point[]} by the head, in the picture before */
		let touched = [];
		let wanted = -1; // the direction of a swipe that has yet to show
		look = (pixels) => {
			const { rows, cols, heads } = readBoard(pixels);
			const entered = heads.filter((at) => !touched.some((old) => old.Row === at.Row && old.Col === at.Col));
			touched = heads;
			if (entered.length !== 1) return;
			const before = head;
			const seen = entered[0];
			head = seen;
			const heading = steps.findIndex((step) => before && step.Row === seen.Row - before.Row && step.Col === seen.Col - before.Col);
			if (heading < 0 || wanted >= 0) {
				if (heading === wanted) wanted = -1;
				return;
			}
			if (heading === left || heading === right) wanted = seen.Row < rows / 2 ? down : up;
			else wanted = seen.Col < cols / 2 ? right : left;
			const direction = wanted;
			setTimeout(() => {
				swipe(direction);
				if (rows < cols) swipes.push({ Seen: seen, Direction: direction });
				else swipes.push({ Seen: { Row: cols - 1 - seen.Col, Col: seen.Row }, Direction: (direction + 1) % 4 }); // it is shown turned clockwise
			}, Math.random() * reaction);
		};
	};

	/** circle keeps a snake on the move without looking, and plays again after a crash. */
	const circle = () => {
		let direction = up;
		setInterval(() => {
			if (document.querySelector('button[value="Enter"]')) document.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
			swipe(direction++ % 4);
		}, 800);
	};

	const stop = () => {
		look = () => {};
	};
	Object.assign(window, { phone: { draws, swipes, steer, stop, circle } });
}
