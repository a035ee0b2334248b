/** What the engine may ask of the file system. */
export interface FileAnswers {
  /** The path with its symbolic links resolved; null where that changes nothing. */
  link: string | null;
  /** The masked text of a script that the agent wrote; null for any other file. */
  script: string | null;
}
