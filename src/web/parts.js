// What a first visit does not need is fetched when it is first used.

/** The views and controls of rooms, once `loadRooms` has ended. @type {typeof import("./rooms.js")} */
export let rooms;

export const loadRooms = async () => (rooms ??= await orReload(import("./rooms.js")));

/** @type {<Part>(loading: Promise<Part>) => Promise<Part>} If it fails it never ends, and `loading.js` offers a reload. */
export const orReload = (loading) =>
  loading.catch(() => {
    dispatchEvent(new Event("not-loaded"));
    return new Promise(() => {});
  });
