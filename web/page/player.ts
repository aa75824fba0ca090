// web/calls/player.cpp, with types. A place in a picture runs from -1 to 1 across it, and up it.
import glue from 'player.cjs';
import packed from 'player.wasm.gz';
import { type Bytes, type Extent, Module } from './module';

export interface DressChoice {
    label: string;
    options: string[];
    chosen: number;
}

export interface LevelReport {
    title: string;
    isMap: boolean;
    isBare: boolean;
    hasSound: boolean;
    hour: number | null;
    brightness: number;
    mostBrightness: number;
    dress: DressChoice[];
}

export interface PlayerReport {
    isFlying: boolean;
    eye: number[];
    yaw: number;
    /** In the overview, if there is one. */
    place: [number, number] | null;
    warnings: string[];
}

export class Player {
    private context = 0;

    private constructor(private readonly module: Module) {}

    static async start(): Promise<Player> {
        return new Player(await Module.start(glue, packed));
    }

    begin(parcel: Bytes, map: string, fragment: string, aspect: number): void {
        this.module.lend(parcel, (at) => this.module.call('visit_begin', at, parcel.length, map, fragment, aspect));
    }

    /** Returns the map beyond an exit that the player has reached. */
    advance(gestures: Float32Array, seconds: number): string | null {
        const bytes = new Uint8Array(gestures.buffer);
        return this.module.lend(bytes, (at) => this.module.call('visit_advance', at, seconds)) as string | null;
    }

    /** Enters that map, given its parcel. With no parcel, this level goes on. */
    goOn(parcel: Bytes = new Uint8Array()): void {
        this.module.lend(parcel, (at) => this.module.call('visit_go_on', at, parcel.length));
    }

    /** Draws with this context from now on. The caller must give up the last one. */
    drawWith(context: WebGL2RenderingContext): void {
        const { GL } = this.module.runtime;
        if (this.context) GL.deleteContext(this.context);
        this.context = GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: false });
        GL.makeContextCurrent(this.context);
        this.module.call('visit_start_renderer');
    }

    draw(width: number, height: number): void {
        this.module.call('visit_draw', width, height);
    }

    /** The next frames: left, right, left... */
    sound(rate: number, frames: number): Int16Array {
        return new Int16Array(this.module.copy(this.module.call('visit_sound', rate, frames) as Extent).buffer);
    }

    overview(side: number): ImageData {
        const { buffer } = this.module.copy(this.module.call('visit_overview', side) as Extent);
        return new ImageData(new Uint8ClampedArray(buffer), side);
    }

    jumpTo(x: number, y: number): void {
        this.module.call('visit_jump', x, y);
    }

    toggleFlying(): void {
        this.module.call('visit_fly');
    }

    restart(): void {
        this.module.call('visit_restart');
    }

    dress(choice: number, option: number): void {
        this.module.call('visit_dress', choice, option);
    }

    setHour(hour: number): void {
        this.module.call('visit_hour', hour);
    }

    setBrightness(brightness: number): void {
        this.module.call('visit_brightness', brightness);
    }

    /** What follows the `#` in a link to this view. */
    address(): string {
        return this.module.call('visit_address') as string;
    }

    level(): LevelReport {
        return this.module.call('visit_level') as LevelReport;
    }

    report(): PlayerReport {
        return this.module.call('visit_player') as PlayerReport;
    }

    pick(x: number, y: number): [label: string, value: string][] {
        return this.module.call('visit_pick', x, y) as [string, string][];
    }
}
