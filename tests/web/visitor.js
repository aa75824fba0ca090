// A visitor to a page, who has only what a person has: keys, a mouse or fingers, and the clipboard.
import assert from 'node:assert/strict';

const DEGREES_A_PIXEL = 0.3;
const SPEED = 320;
const SLIDE = 30;

export class Visitor {
    /** The page's clock runs only when it is told to, so that a slow machine walks as a fast one does. */
    static async open(browser, address, { hasTouch = false, prepare } = {}) {
        const context = await browser.newContext({ viewport: { width: 480, height: 270 }, hasTouch, isMobile: hasTouch });
        await context.grantPermissions(['clipboard-read', 'clipboard-write']);
        const visitor = new Visitor(await context.newPage(), hasTouch);
        const { page } = visitor;
        visitor.fingers = await context.newCDPSession(page);
        page.on('console', (message) => {
            if (message.type() === 'error' || /INVALID_/.test(message.text())) visitor.errors.push(message.text());
        });
        page.on('pageerror', (error) => visitor.errors.push(error.message));
        page.on('request', (request) => visitor.requests.push(request.url()));
        await prepare?.(page);
        await page.clock.install({ time: 0 });
        await page.clock.pauseAt(1000);
        await page.goto(address);
        return visitor;
    }

    constructor(page, hasTouch) {
        Object.assign(this, { page, hasTouch, errors: [], requests: [] });
    }

    async leave(...expectedErrors) {
        await this.page.context().close();
        assert.deepEqual(this.errors.filter((text) => !expectedErrors.some((each) => each.test(text))), []);
    }

    wait(seconds) {
        return this.page.clock.runFor(Math.round(1000 * seconds));
    }

    /** Runs frames until the page has such an element. */
    async until(selector) {
        for (const end = Date.now() + 60e3; (await this.page.locator(selector).count()) === 0; await this.wait(0.02))
            assert.ok(Date.now() < end, `no ${selector}; it says: ${await this.page.textContent('#status')} ${this.errors}`);
    }

    playing(map) {
        return this.until(`[data-state=playing][data-map="${map}"]`);
    }

    touch(type, ...points) {
        return this.fingers.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    }

    async press(key, button) {
        if (!this.hasTouch) return this.page.keyboard.press(key);
        const { x, y, width, height } = await this.page.locator(button).boundingBox();
        await this.page.touchscreen.tap(x + width / 2, y + height / 2);
    }

    async link() {
        await this.page.evaluate(() => navigator.clipboard.writeText(''));
        for (let tries = 0; tries < 500; ++tries) {
            // The browser takes a tap that comes hard on a stroke as one that stops a scroll.
            if (tries % 20 === 0) await this.press('k', '#link');
            const text = await this.page.evaluate(() => navigator.clipboard.readText());
            if (text) return text;
        }
        assert.fail('no link was copied');
    }

    async place() {
        const parts = new URLSearchParams(new URL(await this.link()).hash.slice(1));
        const [x, y, z] = parts.get('at').split(',').map(Number);
        return { x, y, z, yaw: Number(parts.get('angles').split(',')[1]) };
    }

    async face(yaw) {
        const turn = ((((await this.place()).yaw - yaw) % 360) + 540) % 360 - 180;
        const strokes = Math.ceil(Math.abs(turn) / 30);
        for (let stroke = 0; stroke < strokes; ++stroke) await this.drag(turn / strokes / DEGREES_A_PIXEL);
        await this.wait(0.02);
    }

    async drag(pixels) {
        const { mouse } = this.page;
        if (this.hasTouch) {
            // A finger must go some way before the browser says that it has moved.
            await this.touch('touchStart', [330, 90]);
            await this.touch('touchMove', [330, 130]);
            await this.touch('touchMove', [330 + pixels, 90]);
            return this.touch('touchEnd');
        }
        await mouse.move(330, 90);
        await mouse.down({ button: 'right' });
        await mouse.move(330 + pixels, 90);
        return mouse.up({ button: 'right' });
    }

    async forward(seconds) {
        if (this.hasTouch) {
            await this.touch('touchStart', [90, 200]);
            await this.touch('touchMove', [90, 130]);
        } else {
            await this.page.keyboard.down('w');
        }
        await this.wait(seconds);
        await (this.hasTouch ? this.touch('touchEnd') : this.page.keyboard.up('w'));
        await this.wait(0.35);
    }

    /** Returns whether they came near the point. */
    async walkTo(x, y, tries = 4) {
        for (let left = tries; ; --left) {
            const from = await this.place();
            const way = Math.hypot(x - from.x, y - from.y);
            if (way < 20 || left === 0) return way < 20;
            await this.face((Math.atan2(y - from.y, x - from.x) * 180) / Math.PI);
            await this.forward(Math.max((way - SLIDE) / SPEED, Math.min(way / 650, 0.1)));
        }
    }

    async walk(...points) {
        for (const [x, y] of points)
            assert.ok(await this.walkTo(x, y), `on the way to ${x},${y}: ${JSON.stringify(await this.place())}`);
    }

    /** The canvas alone, as a list of numbers for a few of its pixels' colours. */
    async picture() {
        const shot = await this.page.screenshot({ style: '#stage > :not(#view) { display: none }', animations: 'disabled' });
        return this.page.evaluate(async (bytes) => {
            const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]), { resizeWidth: 48, resizeHeight: 27, resizeQuality: 'high' });
            const context = new OffscreenCanvas(48, 27).getContext('2d');
            context.drawImage(image, 0, 0);
            return [...context.getImageData(0, 0, 48, 27).data].filter((_, i) => i % 4 < 3);
        }, [...shot]);
    }
}

/** The mean difference between two pictures' channels, from 0 to 255. */
export function difference(one, other) {
    return one.reduce((sum, value, i) => sum + Math.abs(value - other[i]), 0) / one.length;
}
