// Buttons are numbered as in the Gamepad API's standard mapping, and do what they do in the viewer.
import { type Action, Gesture, type Gestures } from './gestures';

const HELD = new Map([
    [0, Gesture.Jump],
    [1, Gesture.Crouch],
    [2, Gesture.Use],
    [5, Gesture.Pace],
]);

const ACTIONS = new Map<number, Action>([
    [3, 'fly'],
    [8, 'restart'],
    [9, 'panel'],
]);

export class Pads {
    private pressed = new Set<Action>();
    /** Asking for the pads takes a tenth of a small map's frame, so it waits until there is one. */
    private hasMetOne = false;

    constructor(
        private readonly gestures: Gestures,
        private readonly act: (action: Action) => void,
    ) {
        addEventListener('gamepadconnected', () => (this.hasMetOne = true));
    }

    /** Call it once a frame. */
    poll(): void {
        if (!this.hasMetOne) return;
        const before = this.pressed;
        this.pressed = new Set();
        for (const pad of navigator.getGamepads()) {
            // Wheels, pedals and some mice are listed too, with axes that rest anywhere.
            if (pad?.mapping !== 'standard') continue;
            const [x, y, lookX, lookY] = pad.axes;
            this.gestures.add(Gesture.LeftStick, -y, -x, -lookY, -lookX);
            for (const [button, gesture] of HELD) this.gestures.add(gesture, Number(pad.buttons[button].pressed));
            for (const [button, action] of ACTIONS) if (pad.buttons[button].pressed) this.pressed.add(action);
        }
        for (const action of this.pressed) if (!before.has(action)) this.act(action);
    }
}
