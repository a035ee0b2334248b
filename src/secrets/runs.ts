/** Finds where the next run starts, from an index on, or gives -1. */
export type RunFinder = (text: string, from: number) => number;

/** 1 for each ASCII character that the pattern matches, and 0 for every other code unit. */
function tableOf(pattern: RegExp): Uint8Array {
  const table = new Uint8Array(1 << 16);
  for (let code = 0; code < 128; code++) table[code] = Number(pattern.test(String.fromCharCode(code)));
  return table;
}

/**
 * A finder of runs of `length` characters that match `member`, `marks` of which match `mark` too. A pattern would read
 * each word once for every letter, and a branch at each word's end would cost more than all the rest.
 */
export function runFinder(member: RegExp, length: number, mark: RegExp = member, marks = 0): RunFinder {
  const [isMember, isMark] = [tableOf(member), tableOf(mark)];
  return (text, from) => {
    let run = 0;
    let marked = 0;
    for (let index = from; index < text.length; index++) {
      const code = text.charCodeAt(index);
      const goesOn = isMember[code] as number;
      run = Math.imul(run + 1, goesOn);
      marked = Math.imul(marked + (isMark[code] as number), goesOn);
      if (run >= length && marked >= marks) return index + 1 - run;
    }
    return -1;
  };
}
