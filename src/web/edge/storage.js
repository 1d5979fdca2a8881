// What this browser remembers. Where storage is denied, it lasts until the page is closed.

/** The path that this server is at. Others may share its origin, and so its storage. */
export const HOME = new URL(".", location.href).pathname;
/** Earlier releases used it at every path. */
const ROOT_PREFIX = "bulpgia:";
const PREFIX = HOME === "/" ? ROOT_PREFIX : `bulpgia@${HOME}:`;

/** @type {<T>(use: () => T) => T | undefined} Nothing, if the browser refuses. */
function tried(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {() => Storage} place Even naming a storage can throw.
 * @param {string} prefix
 */
function shelf(place, prefix = PREFIX) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  return {
    /** @type {(key: string) => any} */
    load: (key) =>
      tried(
        () => JSON.parse(unsaved.get(key) ?? place().getItem(prefix + key) ?? "null") ?? undefined,
      ),
    /** @type {(key: string, value: unknown) => void} */
    save(key, value) {
      const text = JSON.stringify(value ?? null);
      try {
        place().setItem(prefix + key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
    /** False while the browser has refused something, as a full storage does. */
    isAllSaved: () => unsaved.size === 0,
    /** @param {string} key */
    remove(key) {
      unsaved.delete(key);
      tried(() => place().removeItem(prefix + key));
    },
    keys() {
      const stored = Object.keys(tried(place) ?? {}).filter((key) => key.startsWith(prefix));
      return [...stored.map((key) => key.slice(prefix.length)), ...unsaved.keys()];
    },
  };
}

/** Shared by all tabs. */
export const browser = shelf(() => localStorage);
/** What a server at the root keeps, and what earlier releases kept at any path. */
export const atRoot = shelf(() => localStorage, ROOT_PREFIX);
/** This tab's alone, and it outlasts a reload. */
export const tab = shelf(() => sessionStorage);

/** @type {(listener: (key: string) => void, signal?: AbortSignal) => void} */
export function onSavedElsewhere(listener, signal) {
  addEventListener(
    "storage",
    ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)),
    { signal },
  );
}

/** Browsers may clear the storage of a site that has not asked, Safari after seven idle days. */
export function askToKeep() {
  navigator.storage?.persist?.().catch(() => {});
}
