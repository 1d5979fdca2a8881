// What this browser remembers. Where storage is denied, it lasts until the page is closed.

const PREFIX = "bulpgia:";

/** @param {() => Storage} place Even naming a storage can throw. */
function shelf(place) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  return {
    /** @type {(key: string) => any} */
    load(key) {
      try {
        return JSON.parse(unsaved.get(key) ?? place().getItem(PREFIX + key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** @type {(key: string, value: unknown) => void} */
    save(key, value) {
      const text = JSON.stringify(value ?? null);
      try {
        place().setItem(PREFIX + key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
    /** @returns {string[]} */
    keys() {
      try {
        const stored = Object.keys(place()).filter((key) => key.startsWith(PREFIX));
        return [...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()];
      } catch {
        return [...unsaved.keys()];
      }
    },
  };
}

/** Shared by all tabs. */
export const browser = shelf(() => localStorage);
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
