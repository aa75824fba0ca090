// What the visitor has done since the last frame. What it means is in leafcast/explore/wishes.h.

/** Where each lies among the numbers that web/calls/player.cpp takes. Most are pairs. */
export const enum Gesture {
    Move = 0,
    Turn = 2,
    Mouse = 4,
    Drag = 6,
    Zoom = 8,
    Jump,
    Crouch,
    Use,
    Pace,
    LeftStick,
    RightStick = 15,
    Count = 17,
}

/** What is done at once, and not by the level. */
export type Action = 'fly' | 'restart' | 'panel' | 'link';

export class Gestures {
    private numbers = new Float32Array(Gesture.Count);
    private taken = new Float32Array(Gesture.Count);
    private readonly held = new Map<string, [at: number, amount: number]>();
    /** All that was pressed since the last frame, so that a press between two frames counts. */
    private readonly struck = new Map<string, [at: number, amount: number]>();

    add(gesture: number, ...amounts: number[]): void {
        amounts.forEach((amount, i) => (this.numbers[gesture + i] += amount));
    }

    /** Adds it to each frame, until the key or button of that name is released. */
    hold(name: string, gesture: number, amount = 1): void {
        this.held.set(name, [gesture, amount]);
        this.struck.set(name, [gesture, amount]);
    }

    release(name: string): void {
        this.held.delete(name);
    }

    releaseAll(): void {
        this.held.clear();
    }

    /** The result is valid until the next call. */
    take(): Float32Array {
        for (const [name, press] of this.held) this.struck.set(name, press);
        for (const [gesture, amount] of this.struck.values()) this.numbers[gesture] += amount;
        this.struck.clear();
        [this.taken, this.numbers] = [this.numbers, this.taken.fill(0)];
        return this.taken;
    }
}
