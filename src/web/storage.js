// What this browser remembers. Where storage is denied, it lasts until the page is closed.

const PREFIX = "bulpgia:";
const MOST_NOTES = 200;

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/**
 * Notes by id, of which only the latest are kept.
 * @param {string} key
 */
export function notes(key) {
  const all = () => new Map(load(key, /** @type {[string, string][]} */ ([])));
  return {
    /** @param {string} id */
    get: (id) => all().get(id),
    /**
     * @param {string} id
     * @param {string} note
     */
    set: (id, note) => save(key, [...all().set(id, note)].slice(-MOST_NOTES)),
  };
}
