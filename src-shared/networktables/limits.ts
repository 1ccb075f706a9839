export const NT_LIMITS = {
  /** Of a whole result, as JSON. */
  resultCharacters: 60_000,
  nameLength: 1000,
  topics: 50_000,
  namesInReceipt: 50,
  /** Subscriptions, recordings and waits of one client. */
  streams: 16,
  offlineCalls: 4,
  recordingHours: 4,
  /** Of a struct or a list, in a summary or on offer for the chart. */
  fields: 32,
  chartedSeries: 8,
  watchedTopics: 400,
};
