// The host makes `messages.js`.

/** By their tags: each one's own name, and its translations of the page's words. */
export const LANGUAGES: Record<string, { name: string; messages: Record<string, string> }>;
