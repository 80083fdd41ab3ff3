/** Random choices that are the same for the same name, on every page. */
export class Chance {
  private state = 1;

  constructor(name: string) {
    for (const letter of name) this.state = scramble(this.state + (letter.codePointAt(0) ?? 0));
  }

  between(least: number, most: number): number {
    this.state = scramble(this.state + 0x9e3779b9);
    return least + ((most - least) * this.state) / 2 ** 32;
  }

  happens(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Option>(options: readonly Option[]): Option {
    return options[Math.floor(this.between(0, options.length))] as Option;
  }
}

/** The last step of MurmurHash3. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
