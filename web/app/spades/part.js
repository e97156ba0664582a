import '../styles/spades.css';
import { parts } from '../state/parts.js';

parts.push({
  game: 'spades',
  cover: {
    symbol: 'spade',
    pitch: 'You and a partner bid your tricks, and then have to take them.',
    rules:
      'Bid tricks with your partner, for 10 points each. Spades are trumps. Nil wins or loses 100, and every ten extra tricks, or bags, cost 100.',
    art: 'spades',
    pieces: ['Q', 'K', 'A'].map((rank) => `${rank}\n♠\ufe0e`),
  },
});
