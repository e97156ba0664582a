import '../styles/spades.css';
import { parts } from '../state/parts.js';

parts.push({
  game: 'spades',
  cover: {
    symbol: 'spade',
    pitch: 'You and a partner bid your tricks, and then have to take them.',
    rules:
      'Two pairs bid how many tricks they will take. Follow suit, and spades are trumps. A bid scores 10 a trick, or loses as much. Nil is 100 either way, and ten extra tricks, or bags, cost 100.',
    art: 'spades',
    pieces: ['Q', 'K', 'A'].map((rank) => `${rank}\n♠\ufe0e`),
  },
});
