import { make, part } from './dom';
import type { Player } from './player';

/** More than a 1440p monitor has would cost more than it shows. */
const MOST_PIXELS = 2560 * 1440;
/** In seconds. It is over a thirtieth, to which a phone that saves power holds every page. */
const SLOW_FRAME = 0.045;

/** The canvas. Each level gets a new one, as does a context that is lost. */
export class Screen {
    private readonly view = part('view');
    private context: WebGL2RenderingContext | null = null;
    private isFresh = false;
    private sharpness = 1;
    private slowFrames = 0;
    /** In CSS pixels. Asking the element would take a tenth of a small map's frame. */
    private size = { width: 1, height: 1 };

    constructor(private readonly player: Player) {
        new ResizeObserver(this.measure).observe(this.view);
    }

    static aspect(): number {
        return Math.max(innerWidth, 1) / Math.max(innerHeight, 1);
    }

    /** Whether the level has a renderer. A browser takes contexts away when it is short of memory. */
    get isReady(): boolean {
        return this.isFresh && !this.context?.isContextLost();
    }

    forget(): void {
        this.isFresh = false;
    }

    renew(): void {
        const canvas = make('canvas');
        const context = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
        if (!context) throw new Error('this browser has no WebGL 2, or has it turned off');
        const last = this.context;
        this.context = context;
        this.player.drawWith(context);
        last?.getExtension('WEBGL_lose_context')?.loseContext();
        this.view.replaceChildren(canvas);
        this.measure();
        this.isFresh = true;
    }

    /** Draws fewer pixels once frames keep coming late, as they do with no GPU. */
    pace(seconds: number): void {
        this.slowFrames = seconds > SLOW_FRAME ? this.slowFrames + 1 : 0;
        if (this.slowFrames < 12) return;
        this.slowFrames = 0;
        this.sharpness = Math.max(this.sharpness * 0.8, 0.4);
    }

    draw(): void {
        if (!this.context) return;
        const { canvas } = this.context;
        const { width, height } = this.size;
        const densest = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
        const pixels = (length: number): number => Math.max(Math.round(length * densest * this.sharpness) || 1, 1);
        const [columns, rows] = [pixels(width), pixels(height)];
        if (canvas.width !== columns) canvas.width = columns;
        if (canvas.height !== rows) canvas.height = rows;
        this.player.draw(columns, rows);
    }

    private readonly measure = (): void => {
        this.size = { width: this.view.clientWidth, height: this.view.clientHeight };
    };
}
