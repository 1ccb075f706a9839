/** A failure that is no fault of this product. `message` says what happened and then what to do. */
export class ChatError extends Error {}
