// Generated from the OpenAPI document by `npm run generate`.

/** @type {Record<string, 'never' | {withField: string} | {withoutHeaders: string[]}>} */
export const IDEMPOTENT = {
  'POST /api/admin/boards': {"withField":"boardId"},
  'POST /api/admin/games': {"withField":"gameId"},
  'POST /api/auth/device': "never",
  'POST /api/auth/guest': "never",
  'POST /api/auth/passkey': "never",
  'DELETE /api/couples/me': "never",
  'PUT /api/me/data/{name}': {"withoutHeaders":["If-Match","If-None-Match"]},
  'DELETE /api/me/data/{name}': {"withoutHeaders":["If-Match","If-None-Match"]},
  'POST /api/play/{game}/matches': {"withField":"requestId"},
  'POST /api/pools': {"withField":"requestId"},
  'POST /api/sync/memory-flip/move': {"withField":"turnNumber"},
};
