export interface SiemensNxView {
  /** Rises whenever the part that the panel shows may have changed. */
  revision: number;
}
