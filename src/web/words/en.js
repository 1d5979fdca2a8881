/**
 * @typedef {typeof english} Words
 * @typedef {Record<"field" | "value" | "min" | "max" | "expected" | "actual", string>} Facts
 * @typedef {Record<string, (facts: Facts & {turn: number}) => string>} Wordings
 */

/** @type {(count: number, one: string, many?: string) => string} */
const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {number} count */
const guesses = (count) => counted(count, "guess", "guesses");

export const english = {
  title: "Bul Pgia",
  otherLanguage: "עברית",
  theme: "Light or dark",
  newGame: "New game",
  rules: "Rules",
  short: { newGame: "New", myGames: "Games" },
  statistics: "Statistics",
  api: "API for programmers",
  close: "Close",
  cancel: "Cancel",
  tryAgain: "Try again",
  copy: "Copy",
  copied: "Copied",

  bulMeans: "right color, right place",
  pgiaMeans: "right color, wrong place",
  howTo: "How to play",
  goals: {
    solo: "Find the hidden code. Pick colors, then guess, and read the score.",
    puzzle:
      "The rows at the top are clues, and exactly one code fits them all. Work it out, then guess it.",
    evasive:
      "The code is not fixed. Each score is the one that helps you least, but all of them stay true. Corner it.",
    duel: "Each of you has a code, and guesses the other’s once a round. Whoever cracks it in an earlier round wins.",
    reverse: "Think of a code and keep it in your head. Score each of the computer’s guesses.",
    helper:
      "For a game on the table. Enter each guess and its score, and see what is left and what to play.",
  },
  repeatsHelp: "Colors can repeat.",
  noRepeatsHelp: "No color repeats in the code.",
  noGuessRepeatsHelp: "No color repeats, in the code or in a guess.",
  keys: "Keyboard: the key shown on a color places it, arrows move and change, Backspace erases, Enter guesses.",
  scoreKeys: "To score by keyboard, type the buls, then the pgias, and press Enter.",
  hiddenCode: "The hidden code",
  guesses: "Guesses",
  palette: "Palette",
  empty: "empty",
  erase: "Erase",
  guess: "Guess",
  hint: "Hint",
  giveUp: "Give up",
  incomplete: "Fill every peg first.",
  /** @type {(place: number, color: string) => string} */
  peg: (place, color) => `Peg ${place}: ${color}`,
  /** @type {(bul: number, pgia: number) => string} */
  score: (bul, pgia) => `${bul} bul, ${pgia} pgia`,
  /** @param {number} turn */
  turn: (turn) => `Guess ${turn}`,
  /** @param {number} count */
  guessesLeft: (count) => `${guesses(count)} left`,
  /** @type {(pegs: number, colors: number) => string} */
  board: (pegs, colors) => `${counted(pegs, "peg")}, ${colors} colors`,
  /** @param {number} count */
  codesLeft: (count) => `${counted(count, "code fits", "codes fit")} the scores.`,
  hintOptimal: "This guess is proved best.",
  hintOther: "Try this guess.",
  /** @param {number} count */
  toBeat: (count) => `Your friend took ${guesses(count)}.`,

  /** @param {number} count */
  won: (count) => `Cracked in ${guesses(count)}!`,
  lost: "The code held",
  /** @param {string} code */
  codeWas: (code) => `The code was ${code}.`,
  playAgain: "Play again",
  shareResult: "Share your result",
  beatLink: "A “beat my score” link",
  more: "More to play and share",
  analysing: "Looking over your guesses…",
  narrowing: "How you narrowed it down",
  yourGuess: "Your guess",
  bestGuess: "Best play",
  codesRemaining: "Codes left",
  bestExpected: "what best play typically leaves",
  /** @param {number} count */
  atStart: (count) => `From ${counted(count, "code")}, on a logarithmic scale.`,
  played: "Played",
  winRate: "Won",
  streak: "Streak",
  bestStreak: "Best streak",
  winsByGuesses: "Wins by number of guesses",
  startNew: "Start a new game",
  byInvitation: "By invitation",
  byInvitationText:
    "This server is private. To play, open a link that someone has sent you, or type a PIN.",
  replayed: "The server lost this game, so your guesses were played again. Check their scores.",
  firstCodeStands: "The code that you chose first had already arrived, and it stands.",
  resultKept: "The server no longer has this game. Your result stands.",
  /** @param {string} name */
  removeFromList: (name) => `Remove from the list: ${name}`,
  expired: "This game is gone",
  expiredText: "It expired or was deleted, or the server lost it in a restart.",

  modeGroups: { alone: "Alone", together: "With others", tabletop: "Help with a real game" },
  playClassic: "Play a classic game",
  back: "Back",
  dailyBegun:
    "You have already started today’s code on this board. That try stands, with its own rules.",
  toDaily: "Go to it",
  modes: {
    solo: ["Solo", "Break a random code."],
    daily: ["Daily", "One code for everyone today."],
    evasive: ["Evasive", "The code dodges, but never lies."],
    reverse: ["Reverse", "You think, the computer guesses."],
    challenge: ["Challenge", "Send friends your own code."],
    duel: ["Duel", "Race a friend, live."],
    computer: ["Computer duel", "Race the solver."],
    room: ["Race or class", "Many people, at the same time."],
    puzzle: ["Puzzle", "Find the one code that fits the clues."],
    helper: ["Helper", "For a game on the table."],
  },
  copiedMode: "Beat the score",
  preset: "Board",
  presets: {
    classic: "Classic",
    easy: "Easy",
    super: "Super",
    digits: "Digits",
    children: "Children",
    digitsToSix: "Digits 1–6",
    digitsToNine: "Digits 1–9",
    custom: "Custom",
  },
  palettes: { colors: "Named colors", fromZero: "Digits from 0", fromOne: "Digits from 1" },
  length: "Pegs",
  colorCount: "Colors",
  maxGuesses: "Guesses",
  colorNames: "Your own colors, with commas between",
  repeats: "A color may repeat in the code",
  guessRepeats: "A color may repeat in a guess",
  /** @param {string} first */
  noZero: (first) => `The code never starts with ${first}`,
  /** @param {string} first */
  noZeroTag: (first) => `No leading ${first}`,
  noRepeats: "No repeats",
  hard: "Hard mode",
  /** @type {(turn: number, place: number, got: string, would: string) => string} */
  hardPeg: (turn, place, got, would) =>
    `Hard mode: peg ${place} of guess ${turn} was marked ${got}, and with this row as the code it would be ${would}.`,
  hardMeans: "Hard mode: every guess must fit the scores so far",
  clock: "Seconds for each guess",
  noClock: "No clock",
  level: "The computer's level",
  levels: { best: "Master", minimax: "Strong", simple: "Casual" },
  start: "Start",

  yourName: "Your name",
  chooseCode: "Choose your code",
  useCode: "Use this code",
  randomCode: "Use a random code",
  challengeReady: "Your challenge is ready",
  inviteLink: "Send this link to your opponent",
  onlyHere:
    "Only this computer can open that address. For others on this network, start the server with:",
  waitingToJoin: "Waiting for your opponent…",
  invited: "You are invited to a duel",
  watching: "You are watching",
  join: "Join the duel",
  decline: "Decline",
  cancelDuel: "Cancel the duel",
  you: "You",
  computer: "Computer",
  /** @param {number} seat */
  player: (seat) => `Player ${seat}`,
  /** @type {(round: number, of: number) => string} */
  round: (round, of) => `Round ${round} of ${of}`,
  yourMove: "Your move",
  theirMove: "Waiting for their guess…",
  thinking: "thinking…",
  timeLeft: "Time left",
  youWin: "You win!",
  youLose: "You lose",
  draw: "A draw",
  /** @param {string} name */
  wins: (name) => `${name} wins`,
  watchRematch: "Watch the rematch",

  thinkOfCode: "Think of a code",
  undo: "Undo",
  changePegs: "Change the pegs",
  removeRow: "Remove this row",
  /** @param {number} turn */
  mendRow: (turn) => `Change guess ${turn}`,
  mayHaveRepeat: "Or the code repeats a color, which these rules do not allow.",
  colorsToUse: "The colors of the code",
  confirmScore: "That's the score",
  mendScore: "Mend the score",
  /** @type {(turn: number, score: string) => string} */
  changeScore: (turn, score) => `Change the score of guess ${turn}: ${score}`,
  /** @param {number} count */
  computerWon: (count) => `Your code fell in ${guesses(count)}`,
  computerLost: "Your code held. You win!",

  /** @type {Record<string, string>} */
  marks: { bul: "Bul", pgia: "Pgia", miss: "Miss" },
  missMeans: "a small dot: the peg matches nothing",
  /** @param {number} bul */
  bulAlone: (bul) => `${bul} bul`,
  /** @type {Record<string, string>} */
  feedbacks: { marks: "A mark for each peg", bul: "Bul only" },
  newHere: "New here? See how",
  exampleCode: "Say the code is this",
  exampleText:
    "One red is in its place: a bul. Another belongs elsewhere: a pgia. The third red and the yellow match nothing, and get small dots.",
  plainExampleText:
    "Red is in its place: a bul. Green belongs elsewhere: a pgia. Pink and purple match nothing, and get small dots.",
  marksDoNotPoint: "The marks only count. Their order does not say which peg earned which.",
  theCode: "The code",
  oneCodeFits: "Exactly one code fits the rows below",
  bulOnlyExampleText:
    "One peg is in its place: a bul. The others get small dots, whether or not their colors are in the code.",
  clues: "Clues",
  playSoFar: "The game so far",
  rowInHand: "The row in hand",
  loading: "Loading…",
  sending: "Waiting for the server…",
  reconnecting: "Reconnecting…",
  caughtUp: "The board had another guess by then, and now shows it. This row was not played.",
  questions: {
    giveUpInRace: ["Give up? The code shows when the round ends.", "Give up"],
    showBoard: [
      "Your board will show on this screen. If it is projected, move the window first.",
      "Show my board",
    ],
    lockEnds: ["Everyone has finished, so shutting the door ends the round.", "Shut it"],
    startEmpty: ["Nobody has joined yet. Start anyway?", "Start"],
    removePlayer: ["Remove {name} from the room?", "Remove"],
    closeRoom: ["End the round for everyone?", "End the round"],
    conflict: ["This row cannot be the code", "Play it anyway"],
    giveUp: ["Give up and see the code?", "Give up"],
    giveUpWin: ["You have cracked the code. Giving up now turns that into a loss.", "Give up"],
    giveAway: ["That gives the puzzle’s answer away.", "Show it"],
    spoilDaily: [
      "Whoever watches will learn today’s code. Send it only to those who have played.",
      "Make the link",
    ],
    repeat: ["You have played this row already. Spend a turn on it again?", "Play it again"],
  },

  myGames: "My games",
  unfinished: "Unfinished",
  finished: "Finished",
  yourTurn: "Your turn",
  roomMode: "Room",
  sentChallenge: "Your challenge",
  guessCount: guesses,
  statuses: {
    unknown: "Not checked yet",
    waiting: "Waiting",
    playing: "In play",
    won: "Won",
    lost: "Lost",
    draw: "Draw",
    cancelled: "Cancelled",
    watched: "Watched",
    ended: "Ended",
    gone: "Gone",
  },
  /** @type {Record<string, string>} */
  sentStatuses: { won: "Cracked", lost: "It held" },

  seatKept: "A rematch: your seat is kept",
  notStarted: "This duel has not started yet",
  lastChance: "They cracked yours. One guess to draw!",
  rematchSent: "Your opponent has been offered the rematch.",
  /** @param {string} name */
  waitsForYou: (name) => `${name} is waiting for you.`,
  crackedFirst: "You cracked it! They get this round's guess.",
  cancelled: "The duel was cancelled",
  rematchOffered: "You are offered a rematch.",
  rematchWithdrawn: "The rematch was called off.",
  outOfGuesses: "The guesses ran out.",
  yourCode: "Your code",
  /** @param {string} name */
  codeOf: (name) => `${name}’s code`,
  ownDeeds: {
    cracked: "You cracked their code.",
    resigned: "You gave up.",
    late: "You ran out of time.",
  },
  /** @type {Record<"cracked" | "resigned" | "late", (name: string) => string>} */
  deeds: {
    cracked: (name) => `${name} cracked the code.`,
    resigned: (name) => `${name} gave up.`,
    late: (name) => `${name} ran out of time.`,
  },
  rematchStages: {
    offer: "Rematch",
    accept: "Accept the rematch",
    pending: "See your rematch offer",
    playing: "Go to the rematch",
  },
  /** @param {number} seconds */
  firstRound: (seconds) => `The first guess is due ${seconds} seconds after the duel starts.`,
  /** @param {number} seconds */
  eachRound: (seconds) => `Each later round has ${seconds} seconds.`,

  /** @param {number[]} turns */
  suspects: (turns) =>
    `No code fits your scores. Check guess ${turns.join(" or ")}: press a score to mend it.`,
  noSuspect: "No code fits your scores, and more than one may be wrong. Press a score to mend it.",
  tellCode: "Enter my code to find the slip",
  /** @type {(turn: number, score: string) => string} */
  shouldScore: (turn, score) =>
    `Against your code, guess ${turn} scores ${score}. Press its score to mend it.`,

  share: "Share",
  todaysCode: "Today’s daily",
  todaysPuzzle: "Today’s puzzle",
  dailyPuzzle: "Daily puzzle",
  dailyCalendar: "Daily calendar",
  /** @param {string} inTime */
  nextDaily: (inTime) => `The next daily is ${inTime}.`,
  earlierMonth: "The month before",
  laterMonth: "The month after",
  streakMeans:
    "The streak counts days in a row on which you won that day’s classic daily. Past days are practice.",
  groups: { daily: "Daily", practice: "Practice", duels: "Duels" },
  exportResults: "Export results",
  importResults: "Import results",
  badFile: "That is not a whole file of exported results. Nothing was changed.",
  /** @param {number} count */
  imported: (count) => `Added ${counted(count, "result")}.`,

  challengeFriends: "Challenge friends to beat this",
  aFriend: "A friend",
  /** @param {string} name */
  challengedBy: (name) => `${name} challenges you`,
  /** @type {Record<string, (name: string) => string>} */
  verdicts: {
    ahead: (name) => `You beat ${name}!`,
    level: (name) => `You tied with ${name}.`,
    behind: (name) => `${name} did better.`,
  },
  roomTitle: "A title, such as the class",
  timeLimit: "Minutes to play",
  ownCodes: "Own codes",
  codeChoices: { each: "A code for each player", one: "One for all", chosen: "I choose the code" },
  allowHints: "Allow hints",
  allowLateJoins: "Let people join after the start",
  gathering: "Type the address and the PIN, or scan",
  invitedToRoom: "You are invited to a race",
  waitingForHost: "Waiting for the host to start…",
  raceIsOn: "The race is on",
  roomOver: "The results",
  timeIsUp: "Time is up",
  removed: "The host has removed you, or moved your seat to another device",
  askToOpen: "Ask the host to open the door, and stay on this page.",
  stayForNext: "This round is over. Stay here to join the next one.",
  roundsBest: "The best of this round",
  /** @param {number} rounds */
  lessonsBest: (rounds) => `The best of ${rounds} rounds`,
  roundWinners: "Each round’s winner",
  seatsByHost: "This room is by invitation. Ask its host for a link of your own.",
  areYouHost: "Are you the host?",
  hostIsElsewhere:
    "Only the browser that opened this room can run it, or one that has opened its host’s link. Without that link, download the results and open a new room.",
  hostLink: "Host’s link",
  handOver: "Move to another device",
  managePlayer: "Rename, move or remove",
  links: {
    host: [
      "Host from another device",
      "Open this link there, or keep it in case you lose this browser. Whoever sees it can run the room, so do not project it.",
    ],
    seat: [
      "The seat of {name}",
      "The old device no longer works. This link opens the seat, with its game and points. Whoever sees it can take the seat, so do not project it.",
    ],
  },
  uncoverLink: "Show the link",
  privateLink: "The link",
  linkAsQrCode: "The link as a QR code",
  showOwnCode: "Show my code",
  /** @param {string} points */
  pointsAtStake: (points) =>
    `They would lose ${points}. If they have a new phone, move their seat instead.`,
  removalEnds: "Everyone else has finished and the door is shut, so this ends the round.",
  /** @param {number} player */
  nameless: (player) => `Player #${player}`,
  resultHeadings:
    "Rank,Player,Name,Result,Guesses,Hints,Seconds,Round,Points,Total points,Total rank",
  /** @type {Record<string, string>} */
  resultStatuses: { won: "won", lost: "lost", playing: "playing" },
  doorShut: "This room takes no more players.",
  hostSees: "The host can see the code",
  qrCode: "The invitation as a QR code",
  roomLink: "Send this link to the players",
  joinRoom: "Join",
  playToo: "Play too",
  startRoom: "Start the race",
  lockRoom: "Shut the door",
  nextRound: "Start the next round",
  downloadResults: "Download the results",
  toMyBoard: "Go to my board",
  toRoom: "Go to the room",
  codeAtTheEnd: "The code is shown when the room finishes.",
  joinByPin: "Join with a PIN",
  pinOnScreen: "The eight digits on the host’s screen",
  readyToStart: "Ready to start",
  doorIsShut: "The door is shut",
  unlockRoom: "Open the door",
  toPresentRound: "Go to the present round",
  earlierRound: "The round before",
  /** @param {number} round */
  roundNumber: (round) => `Round ${round}`,
  /** @param {number} round */
  roundCalls: (round) => `Go to round ${round} of your room`,
  /** @param {string} name */
  youAreIn: (name) => `You are in, as ${name}.`,
  rename: "Rename",
  coverCode: "Cover the code. Type its keys, and nobody sees them",
  seeResults: "See who has played",
  idle: "not started",
  /** @param {number} count */
  idleCount: (count) => `${count} not started`,
  /** @param {string} names */
  idleNames: (names) => `Not started yet: ${names}`,
  /** @param {number} count */
  crackedCount: (count) => `${count} cracked it`,
  nobodyCracked: "Nobody cracked it.",
  late: "late",
  joinedLate: "joined late",
  /** @param {number} count */
  seconds: (count) => `${count.toFixed(1)} s`,
  /** @param {number} count */
  points: (count) => counted(count, "point"),
  /** @param {number} rounds */
  totals: (rounds) => (rounds === 1 ? "Points" : `Points after ${rounds} rounds`),
  /** @type {(place: number, of: number, points: string) => string} */
  ownPlace: (place, of, points) => `Place ${place} of ${of}, with ${points}`,
  /** @param {string} points */
  inThisRound: (points) => `This round: ${points}`,
  nearYou: "Near you",
  standings: "Standings",
  podium: "The podium",
  nobodyYet: "Nobody has joined yet.",
  notCracked: "not cracked",
  boardButton: "Board",
  /** @param {string} name */
  boardOf: (name) => `Board of ${name}`,
  /** @param {number} count */
  playerCount: (count) => counted(count, "player"),
  /** @param {number} count */
  resultCount: (count) => counted(count, "result"),
  /** @param {number} count */
  crackedIn: (count) => `cracked in ${guesses(count)}`,
  /** @param {number} count */
  hintCount: (count) => counted(count, "hint"),
  shareForWatching: "Share for watching",
  watchLink: "This link only watches",

  feedback: "What a score tells",
  feedbackChoices: { counts: "Bul and pgia", marks: "Each peg", bul: "Bul only" },
  marksPoint: "In this game each mark is about the peg in its place.",
  /** @type {(place: number, mark: string) => string} */
  markOf: (place, mark) => `Mark ${place}: ${mark}`,
  enterGuess: "Enter the guess to play",
  enterScore: "Enter its score",
  toScore: "Score this guess",

  helpInThinking: "Help in thinking",
  notes: "Notes are free",
  crossText: "Cross out colors. Tap an old row on the board to copy it.",
  pinText: "Pin pegs of the row in hand, and each new row starts with them.",
  copyRow: "Copy this row",
  warnMe: "Warn me when a row cannot be the code",
  /** @param {string} color */
  crossOut: (color) => `Cross out ${color}`,
  /** @type {(place: number, color: string) => string} */
  pin: (place, color) => `Pin peg ${place}: ${color}`,
  /** @param {number} place */
  place: (place) => `Peg ${place}`,
  /** @type {(isClue: boolean, number: number) => string} */
  ruledOutBy: (isClue, number) =>
    `It does not fit the score of ${isClue ? "clue" : "guess"} ${number}.`,
  countedHints: "These count as a hint",
  hintSizes: {
    count: "How many codes?",
    fact: "One fact",
    places: "Colors by place",
    guess: "The best guess",
  },
  tooManyToCount: "Too many codes are left to count them.",
  noFact: "No new fact follows yet, so this did not count as a hint.",
  /** @type {Record<string, (color: string, number: number) => string>} */
  facts: {
    is: (color, place) => `Peg ${place} is ${color}.`,
    atLeast: (color, count) =>
      `The code has ${color} at least ${count === 1 ? "once" : `${count} times`}.`,
    absent: (color) => `The code has no ${color}.`,
    isNot: (color, place) => `Peg ${place} is not ${color}.`,
  },
  regret: "Regret",
  skills: {
    hinted: "You had help from the solver this time.",
    flawless: "No guess of yours could have been better.",
    sharp: "Your guesses were close to the best.",
    fair: "Your guesses were sound, though sharper ones were there.",
    loose: "Some guesses told you little that you did not know.",
  },
  luck: {
    good: "Luck was with you.",
    usual: "Luck played little part.",
    bad: "Luck was against you.",
    none: "An evasive code leaves nothing to luck.",
  },
  /** @param {string} guesses */
  regretted: (guesses) => `The best choices would have saved ${guesses} guesses on average.`,
  /** @param {number} percent */
  informative: (percent) =>
    `Your guesses could be expected to tell ${percent}% of what the solver’s would.`,
  regretMeans: "Regret is how many more guesses yours costs on average than the best.",

  /** @type {Record<string, string>} */
  fields: {
    length: "The number of pegs",
    colors: "The number of colors",
    max_guesses: "The number of guesses",
    name: "The name",
  },
  /** By an error's `reason`, which says more than its `code`. @type {Wordings} */
  reasonsFor: {
    duplicate: ({ value }) => `${value} is there twice.`,
    out_of_range: ({ field, min, max }) => `${field} must be from ${min} to ${max}.`,
    wrong_size: ({ value, min, max }) =>
      `${value} is too long or too short: the limits are ${min} and ${max}.`,
    bad_format: ({ field }) => `${field} cannot be read.`,
    not_out_yet: () => "That day's code is not out yet.",
    bad_character: ({ value }) => `${value} has a character that is not allowed.`,
    blank: () => "A color's name needs something to see.",
    too_few_colors: ({ max, actual }) =>
      `${max} colors cannot fill ${actual} pegs without repeats.`,
    starts_with_zero: ({ value }) => `The code cannot start with ${value}.`,
    impossible_score: ({ turn, actual }) => `Guess ${turn} cannot score ${actual}.`,
    board_too_large: ({ max, actual }) =>
      `That works on up to ${max} codes, and this board has ${actual}.`,
    out_of_budget: () => "The solver found no code that fits in the time it has.",
  },
  /** @type {Wordings} */
  errors: {
    offline: () => "No connection to the server. Try again; any clock keeps running.",
    short_pin: () => "A PIN has eight digits.",
    wrong_pin: () => "No room has this PIN. Check its digits.",
    stale_link: () => "This link is mistyped, or its seat has moved. Ask the host for a new one.",
    invalid_request: () => "The server could not use the request. Reload the page.",
    invalid_rules: () => "These rules cannot be played.",
    request_timeout: () => "The request took too long to arrive. Try again.",
    body_too_large: () => "That is too much to send.",
    repeated_color: ({ value }) => `These rules allow ${value} only once.`,
    hard_mode: ({ turn, expected, actual }) =>
      `Hard mode: guess ${turn} scored ${expected}, and with this code it would score ${actual}.`,
    contradiction: ({ turn }) => `No code fits the scores up to guess ${turn}.`,
    too_complex: () => "This board is too large for that. Try fewer pegs or colors.",
    game_not_found: () => "This game has expired.",
    player_not_found: () => "That player is not in the room.",
    game_over: () => "This game is already over.",
    turn_conflict: () => "The board was behind, so this row was not played.",
    already_guessed: () => "You have already guessed in this round.",
    duel_full: () => "Both seats are taken.",
    room_full: () => "The room is full.",
    room_closed: () => "The room is closed.",
    hints_off: () => "The host has turned hints off.",
    unauthorized: () => "You have no seat in this game.",
    rate_limited: () => "That is too many from this network. Try again later.",
    server_full: () => "The server is full. Try again later.",
    busy: () => "The server is busy. Try again in a moment.",
    store_unavailable: () => "The server cannot reach its games. Try again in a moment.",
    internal: () => "Something went wrong. Try again.",
  },
};
