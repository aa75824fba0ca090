// What a stage tells its visitor.
import { part } from './dom';

let fading: number | undefined;

/** Shows a notice for a few seconds. */
export function notify(text: string): void {
    const notice = part('notice');
    notice.textContent = text;
    notice.classList.add('shown');
    clearTimeout(fading);
    fading = setTimeout(() => {
        notice.classList.remove('shown');
    }, 2500 + 50 * text.length);
}

/** `data-state` on the stage, which the style sheet goes by. */
export function setState(state: 'loading' | 'playing' | 'failed'): void {
    part('stage').dataset.state = state;
}

export function showLoading(text: string): void {
    part('status').textContent = text;
    part('progress').removeAttribute('value');
    setState('loading');
}

export function showProgress(share: number): void {
    part('progress').setAttribute('value', String(Math.min(share, 1)));
}

export function showFailure(text: string): void {
    part('status').textContent = text;
    setState('failed');
    if (document.pointerLockElement) document.exitPointerLock();
}
