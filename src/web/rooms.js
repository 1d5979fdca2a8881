// The screens of rooms, which `parts.js` fetches together.

export { openJoin } from "./control/join.js";
export { openRoom } from "./control/room.js";
export { projectorView } from "./view/projector.js";
export { joinView, roomSpoken, roomView } from "./view/room.js";
