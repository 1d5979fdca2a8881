// What a first visit does not need is fetched when it is first used.

/** It is there once `loadScreens` has ended. @type {typeof import("./screens.js")} */
export let screens;

export const loadScreens = async () => (screens ??= await orReload(import("./screens.js")));

/** @type {<Part>(loading: Promise<Part>) => Promise<Part>} If it fails it never ends, and `loading.js` offers a reload. */
export const orReload = (loading) =>
  loading.catch(() => {
    dispatchEvent(new Event("not-loaded"));
    return new Promise(() => {});
  });
