export const counted = (number: number, noun: string, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const titled = (name: string) => capitalised(name.replaceAll(/[-_]/g, " "));
export const fileName = (path: string) => path.split(/[\\/]/).at(-1) ?? "";
