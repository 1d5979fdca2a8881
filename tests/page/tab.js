// The whole page in a context of its own, with no browser: it is drawn as descriptions, on a clock that the test moves.

import { readFileSync } from "node:fs";
import { setImmediate as turn } from "node:timers/promises";
import vm from "node:vm";

const WEB = new URL("../../src/web/", import.meta.url);
const UNDRAWN = `export * from "./dom.js?real";
  export const render = (_, children) => onDraw(children);`;

function storage(onChange = () => {}) {
  const items = {};
  return Object.setPrototypeOf(items, {
    getItem: (key) => items[key] ?? null,
    setItem: (key, text) => [(items[key] = text), onChange(key)],
    removeItem: (key) => [delete items[key], onChange(key)],
  });
}

export const textOf = (part) =>
  typeof part === "string" ? part : (part?.children ?? []).map(textOf).join(" ").trim();

export const within = (part, test) =>
  part?.tag
    ? [part, ...part.children.flatMap((child) => within(child, () => true))].filter(test)
    : [];

/** Tabs that share a storage. `now` is the device's clock. */
export class Browser {
  tabs = [];
  timers = new Set();
  elapsed = 0;
  storage = storage((key) => {
    const event = () => Object.assign(new Event("storage"), { key });
    for (const tab of this.tabs) queueMicrotask(() => tab.window?.dispatchEvent(event()));
  });

  constructor(fetch, now) {
    Object.assign(this, { fetch, now });
  }

  /** Runs the timers that are due in that time, and all that they lead to. */
  async wait(ms) {
    const end = this.elapsed + ms;
    for (;;) {
      await turn();
      const [next] = [...this.timers].sort((a, b) => a.at - b.at);
      if (!(next?.at <= end)) return void (this.elapsed = end);
      this.elapsed = Math.max(this.elapsed, next.at);
      if (next.every) next.at = this.elapsed + next.every;
      else this.timers.delete(next);
      next.run();
    }
  }
}

export class Tab {
  session = storage();
  steps = [{ hash: "", state: null }];

  constructor(browser) {
    this.browser = browser;
    browser.tabs.push(this);
  }

  /** Loads the page afresh, at `hash` or where it is. */
  async load(hash) {
    if (hash !== undefined) this.steps.push({ hash, state: null });
    for (const timer of this.browser.timers)
      if (timer.tab === this) this.browser.timers.delete(timer);
    const context = vm.createContext(this.#globals());
    vm.runInContext("Date.now = now; window = top = globalThis", context);
    const modules = new Map();
    const find = (name, { identifier: from }) => {
      const url = new URL(name, from);
      const source = () => (url.href.endsWith("/dom.js") ? UNDRAWN : readFileSync(url, "utf8"));
      const options = { identifier: url.href, context, importModuleDynamically: run };
      if (!modules.has(url.href)) modules.set(url.href, new vm.SourceTextModule(source(), options));
      return modules.get(url.href);
    };
    async function run(name, from) {
      const module = find(name, from);
      await module.link(find);
      await module.evaluate();
      return module;
    }
    await run("main.js", { identifier: WEB });
  }

  #globals() {
    const [{ browser, steps }, window] = [this, (this.window = new EventTarget())];
    const timer = (repeats) => (run, ms) => {
      const timer = { run, at: browser.elapsed + (ms ?? 0), every: repeats && ms, tab: this };
      browser.timers.add(timer);
      return timer;
    };
    const step = (state, _, hash = steps.at(-1).hash) => ({ hash, state });
    class Silent extends EventTarget {
      postMessage() {}
      close() {}
    }
    this.document = Object.assign(new EventTarget(), {
      body: { replaceChildren() {} },
      documentElement: { dataset: {} },
      querySelector: () => null,
    });
    return {
      ...{ AbortController, URL, console, crypto, HashChangeEvent: Event, HTMLElement: Silent },
      ...{ BroadcastChannel: Silent, EventSource: Silent, document: this.document },
      ...{ fetch: browser.fetch, now: browser.now, setTimeout: timer(), setInterval: timer(true) },
      ...{ localStorage: browser.storage, sessionStorage: this.session },
      clearTimeout: (timer) => browser.timers.delete(timer),
      clearInterval: (timer) => browser.timers.delete(timer),
      addEventListener: window.addEventListener.bind(window),
      dispatchEvent: window.dispatchEvent.bind(window),
      onDraw: (children) => (this.page = { tag: "body", props: {}, children }),
      navigator: { languages: ["en"], onLine: true },
      location: {
        href: "http://page/",
        get hash() {
          return steps.at(-1).hash;
        },
      },
      history: {
        get state() {
          return steps.at(-1).state;
        },
        pushState: (...parts) => steps.push(step(...parts)),
        replaceState: (...parts) => steps.splice(-1, 1, step(...parts)),
        back: () => [steps.pop(), window.dispatchEvent(new Event("popstate"))],
      },
    };
  }

  /** `main` or `dialog`. */
  part(tag) {
    return within(this.page, (part) => part.tag === tag)[0];
  }

  /** Presses the last button or link with this name. Says whether there was one. */
  press(name) {
    const isNamed = (part) => new RegExp(name).test(part.props["aria-label"] ?? textOf(part));
    const control = within(this.page, (part) => /^(button|a)$/.test(part.tag) && isNamed(part)).at(
      -1,
    );
    control?.props.onclick?.({});
    if (control?.props.href) this.go(control.props.href);
    return Boolean(control);
  }

  go(hash) {
    this.steps.push({ hash, state: null });
    this.window.dispatchEvent(new Event("hashchange"));
  }
}
