const FILE =
  /\/(?:\.npmrc|\.yarnrc(?:\.yml)?|pip\.(?:conf|ini)|(?:requirements|constraints)(?:[-_.][\w.-]{1,40})?\.txt)$/i;
/** A line that starts with the setting's name, in any of those files' spellings. A comment does not. */
const SETTING =
  /^[ \t\ufeff]*"?(?:-i|(?:--)?(?:extra[-_])?index[-_]url|(?:@[\w.-]+:)?registry|npmRegistryServer)[ \t"'=:]*(https?:\/\/[^\s"']+)/gim;

/** Whether package managers take their registry from this file. */
export const namesRegistries = (path: string): boolean => FILE.test(path);

export function registriesIn(text: string): string[] {
  return [...new Set(text.matchAll(SETTING).map(([, address = ""]) => address))];
}
