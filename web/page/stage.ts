import { find, part } from './dom';
import { type Action, Gestures } from './gestures';
import { listenToKeys } from './keys';
import { type Bytes, messageOf } from './module';
import { notify, setState, showFailure, showLoading } from './notices';
import { Pads } from './pads';
import { Panel } from './panel';
import type { LevelReport, Player } from './player';
import { Pointers } from './pointers';
import { Screen } from './screen';
import { Speaker } from './speaker';

/** A level that has come, from a site or from dropped files. */
export interface Level {
    name: string;
    parcel: Bytes;
    warnings: string[];
    /** Its own page, if it has one. */
    page?: URL;
    /** The level that an exit leads to. It throws the reason why it cannot be had. */
    beyond(map: string): Promise<Level>;
}

/** In milliseconds. The player may stand in an exit whose map cannot be had. */
const RETRY = 5000;
const PANEL_PERIOD = 100;

/** Runs levels in stage.html. */
export class Stage {
    private readonly element = part('stage');
    private readonly gestures = new Gestures();
    private readonly pointers = new Pointers(this.gestures);
    private readonly pads = new Pads(this.gestures, this.act.bind(this));
    private readonly screen: Screen;
    private readonly speaker: Speaker;
    private readonly panel: Panel;

    /** None while the next is awaited, or after a failure. */
    private running?: { level: Level; report: LevelReport };
    private lastFrame = 0;
    private nextRefresh = 0;
    private nextTry = 0;

    constructor(
        private readonly player: Player,
        private readonly arrived: (level: Level, title: string) => void,
    ) {
        this.screen = new Screen(player);
        this.speaker = new Speaker(player);
        this.panel = new Panel(player);
        listenToKeys(this.gestures, this.act.bind(this));
        this.listenToButtons();
        addEventListener('resize', () => {
            if (this.running?.report.isBare) this.screen.forget();
        });
        requestAnimationFrame(this.tick);
    }

    /** `fragment` is what follows the `#` in an address. It throws if the level is damaged. */
    begin(level: Level, fragment = ''): void {
        this.player.begin(level.parcel, level.name, fragment, Screen.aspect());
        this.takeUp(level);
        if (!this.running?.report.isMap && innerWidth > 900 && !this.panel.isOpen) this.panel.toggle();
    }

    pause(): void {
        this.running = undefined;
    }

    private takeUp(level: Level): void {
        const report = this.player.level();
        this.running = { level, report };
        this.pointers.isMap = report.isMap;
        this.panel.takeUp(report, level.warnings);
        this.screen.forget();
        const { classList } = this.element;
        classList.toggle('model', !report.isMap);
        classList.toggle('bare', report.isBare);
        part('sound').hidden = !report.hasSound;
        part('link').hidden = !level.page;
        part('title').textContent = report.title || level.name;
        this.arrived(level, report.title || level.name);
    }

    private readonly tick = (now: number): void => {
        requestAnimationFrame(this.tick);
        const seconds = (now - this.lastFrame) / 1000;
        this.lastFrame = now;
        if (!this.running) return;
        const { level, report } = this.running;
        try {
            if (!this.screen.isReady) {
                this.screen.renew();
                this.screen.draw();
                setState('playing');
            } else if (!report.isBare) {
                this.frame(level, report, seconds);
            }
        } catch (error) {
            this.pause();
            showFailure(`${level.name} cannot be shown: ${messageOf(error)}.`);
        }
    };

    private frame(level: Level, report: LevelReport, seconds: number): void {
        this.pads.poll();
        this.pointers.poll();
        const gestures = this.gestures.take();
        if (gestures.some((amount) => Math.abs(amount) > 0.5)) this.element.classList.add('begun');
        const exit = this.player.advance(gestures, seconds);
        if (exit !== null && this.lastFrame >= this.nextTry) {
            void this.goOn(level, report, exit);
            return;
        }
        if (exit !== null) this.player.goOn();
        if (report.hasSound) this.speaker.feed();
        this.screen.pace(seconds);
        this.screen.draw();
        if (this.lastFrame < this.nextRefresh) return;
        this.nextRefresh = this.lastFrame + PANEL_PERIOD;
        this.panel.refresh(this.pointers.aim);
    }

    private async goOn(level: Level, report: LevelReport, map: string): Promise<void> {
        this.pause();
        showLoading(`Loading ${map}`);
        try {
            const next = await level.beyond(map);
            this.player.goOn(next.parcel);
            this.takeUp(next);
        } catch (error) {
            this.player.goOn();
            this.running = { level, report };
            this.nextTry = this.lastFrame + RETRY;
            setState('playing');
            notify(`This way leads to ${map}, but ${messageOf(error)}.`);
        }
    }

    private act(action: Action): void {
        if (!this.running || this.running.report.isBare) return;
        if (action === 'fly') this.player.toggleFlying();
        if (action === 'restart') this.player.restart();
        if (action === 'panel') this.panel.toggle();
        if (action === 'link' && this.running.level.page) void this.copyLink(this.running.level.page);
    }

    private async copyLink(page: URL): Promise<void> {
        const link = new URL(`#${this.player.address()}`, page).href;
        try {
            await navigator.clipboard.writeText(link);
            notify('A link to this view is copied.');
        } catch {
            // Over plain HTTP, a page has no clipboard.
            if (!this.panel.isOpen) this.panel.toggle();
            const field = find('#address', HTMLInputElement);
            Object.assign(field, { value: link, hidden: false }).select();
            notify('Copy the link from the panel.');
        }
    }

    private listenToButtons(): void {
        const actions: Record<string, Action> = { fly: 'fly', restart: 'restart', menu: 'panel', link: 'link' };
        for (const [id, action] of Object.entries(actions)) {
            part(id).addEventListener('click', () => {
                this.act(action);
            });
        }
        part('sound').addEventListener('click', () => {
            this.speaker.isMuted = !this.speaker.isMuted;
            part('sound').setAttribute('aria-pressed', String(!this.speaker.isMuted));
        });
        part('full').hidden = !document.fullscreenEnabled;
        part('full').addEventListener('click', () => {
            void (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen());
        });
    }
}
