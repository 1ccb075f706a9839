/** Who goes first when several wait for the link. */
export const Priority = {
  /** The reads that confirm a stop. The stop itself does not queue at all. */
  stop: 0,
  /** The control loop, and sensors that guard a motion: late data means a late brake. */
  motion: 1,
  /** A caller is waiting. */
  request: 2,
  /** Logs and the heartbeat, which only get less fresh. */
  background: 3,
  /** What the window shows. */
  window: 4,
} as const;
export type Priority = (typeof Priority)[keyof typeof Priority];

/** After this many turns lost to higher priorities, the longest waiter gets one. Only a stop is exempt. */
const MOST_TURNS_LOST = 4;

export class RequestQueue<Item extends { priority: Priority }> {
  /** Oldest first. */
  #items: Item[] = [];
  #turnsLost = 0;

  add(item: Item): void {
    this.#items.push(item);
  }

  get isEmpty(): boolean {
    return this.#items.length === 0;
  }

  /** The next item among those that `mayGo`. */
  take(mayGo: (item: Item) => boolean): Item | undefined {
    const ready = this.#items.filter(mayGo);
    const best = Math.min(...ready.map(({ priority }) => priority));
    const starving = this.#turnsLost >= MOST_TURNS_LOST && best !== Priority.stop;
    const item = starving ? ready[0] : ready.find(({ priority }) => priority === best);
    if (!item) return undefined;
    this.#turnsLost = item === ready[0] ? 0 : this.#turnsLost + 1;
    this.#items.splice(this.#items.indexOf(item), 1);
    return item;
  }

  takeAll(): Item[] {
    return this.#items.splice(0);
  }
}
