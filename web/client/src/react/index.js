export { ParlorProvider, useParlor } from './provider.js';
export { useConnection, useInbox, usePlayer, useWallet } from './player.js';
export { useBoard, usePlayMatch, usePool, usePuzzle, useSpectator, useSudokuMatch } from './games.js';
export { usePlaySearch, useSudokuSearch } from './searches.js';
