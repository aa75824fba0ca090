// Keys are known by their physical places, so that they serve on any layout. They are the viewer's,
// except that Ctrl is not used, since Ctrl+W closes a tab.
import { type Action, Gesture, type Gestures } from './gestures';

const HELD: Partial<Record<string, [gesture: number, amount?: number]>> = {
    KeyW: [Gesture.Move],
    KeyS: [Gesture.Move, -1],
    KeyA: [Gesture.Move + 1],
    KeyD: [Gesture.Move + 1, -1],
    ArrowDown: [Gesture.Turn],
    ArrowUp: [Gesture.Turn, -1],
    ArrowLeft: [Gesture.Turn + 1],
    ArrowRight: [Gesture.Turn + 1, -1],
    Space: [Gesture.Jump],
    KeyC: [Gesture.Crouch],
    KeyE: [Gesture.Use],
    ShiftLeft: [Gesture.Pace],
    ShiftRight: [Gesture.Pace],
};

const ACTIONS: Partial<Record<string, Action>> = { KeyF: 'fly', KeyR: 'restart', KeyM: 'panel', KeyK: 'link' };

/** Whether a control of the page has the focus, and a use for the key. */
function isForControl({ target, code }: KeyboardEvent): boolean {
    if (target instanceof HTMLButtonElement) return code === 'Space' && target.matches(':focus-visible');
    return (target instanceof HTMLSelectElement || target instanceof HTMLInputElement) && !code.startsWith('Key');
}

export function listenToKeys(gestures: Gestures, act: (action: Action) => void): void {
    addEventListener('keydown', (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
        const held = HELD[event.code];
        const action = ACTIONS[event.code];
        if (held) gestures.hold(event.code, ...held);
        if (action && !event.repeat) act(action);
        if (held ?? action) event.preventDefault();
    });
    addEventListener('keyup', (event) => {
        gestures.release(event.code);
    });
    addEventListener('blur', () => {
        gestures.releaseAll();
    });
}
