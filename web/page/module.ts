// Calls into WebAssembly. web/calls/answer.h is the other side.

export type Bytes = Uint8Array<ArrayBuffer>;

/** What Emscripten's script gives. */
export interface Runtime {
    ccall(name: string, returns: 'string', types: string[], values: (number | string)[]): string;
    addFunction(callback: (...values: number[]) => number, signature: string): number;
    _malloc(size: number): number;
    _free(start: number): void;
    HEAPU8: Bytes;
    GL: {
        registerContext(context: WebGL2RenderingContext, attributes: object): number;
        makeContextCurrent(handle: number): void;
        deleteContext(handle: number): void;
    };
}

export type Glue = (options: { wasmBinary: Bytes; locateFile: () => string }) => Promise<Runtime>;

/** Where bytes lie in the module's memory. */
export interface Extent {
    start: number;
    size: number;
}

export async function inflated(bytes: Bytes, format: CompressionFormat): Promise<Bytes> {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

export class Module {
    private constructor(readonly runtime: Runtime) {}

    static async start(glue: Glue, packed: string): Promise<Module> {
        const text = atob(packed);
        const bytes = new Uint8Array(text.length);
        for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
        return new Module(await glue({ wasmBinary: await inflated(bytes, 'gzip'), locateFile: () => '' }));
    }

    /** It throws what the module refuses. */
    call(name: string, ...values: (number | string)[]): unknown {
        const types = values.map((value) => typeof value);
        const text = this.runtime.ccall(name, 'string', types, values);
        if (text === '') return null;
        const reply = JSON.parse(text) as { value?: unknown; error?: string };
        if (reply.error !== undefined) throw new Error(reply.error);
        return reply.value;
    }

    /** Has a copy of the bytes in the module's memory, for as long as `use` takes. */
    lend<T>(bytes: Uint8Array, use: (start: number) => T): T {
        const start = this.runtime._malloc(bytes.length + 1);
        if (start === 0) throw new Error('the browser has too little memory for it');
        try {
            this.runtime.HEAPU8.set(bytes, start);
            return use(start);
        } finally {
            this.runtime._free(start);
        }
    }

    copy({ start, size }: Extent): Bytes {
        return this.runtime.HEAPU8.slice(start, start + size);
    }
}
