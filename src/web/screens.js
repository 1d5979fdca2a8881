// The screens that a first visit does not need, which `parts.js` fetches together.

export { openDuel, takeSeat } from "./control/duel.js";
export { openJoin } from "./control/join.js";
export { openReverse, startReverse } from "./control/reverse.js";
export { openRoom } from "./control/room.js";
export { duelSpoken, duelView } from "./view/duel.js";
export { projectorView } from "./view/projector.js";
export { reverseKey, reverseSpoken, reverseView } from "./view/reverse.js";
export { joinView, roomSpoken, roomView } from "./view/room.js";
