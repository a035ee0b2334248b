/** A map that drops the entry that was set longest ago once it is full. */
export class RecentMap<K, V> extends Map<K, V> {
  readonly #capacity: number;
  #newest: K | undefined;

  constructor(capacity: number) {
    super();
    this.#capacity = capacity;
  }

  override set(key: K, value: V): this {
    if (key !== this.#newest) {
      this.#newest = key;
      this.delete(key);
      if (this.size >= this.#capacity) this.delete(this.keys().next().value as K);
    }
    return super.set(key, value);
  }
}
