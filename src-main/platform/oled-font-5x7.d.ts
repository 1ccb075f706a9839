declare module 'oled-font-5x7' {
  /** `fontData` has `width` column bytes for each character of `lookup`, top pixel in bit 0. */
  const font: { width: number; fontData: number[]; lookup: string[] };
  export default font;
}
