export const DEFAULT_BASE_URL = 'https://router.huggingface.co/v1';
export const DEFAULT_MODEL = 'meta-llama/Llama-3.3-70B-Instruct';
export const DEFAULT_CALLS_PER_TURN = 20;
export const MOST_CALLS_PER_TURN = 200;
