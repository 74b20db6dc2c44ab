/** Chats and mail readers make a link of anything that looks like an address, whatever the markup says. */
export const unlinked = (text: string) =>
  text
    .replace(/(?<=[\p{L}\p{N}])[.。．](?=\p{L})/gu, "[.]")
    .replace(/\b\d{1,3}(\.\d{1,3}){3}\b/g, (address) => address.replaceAll(".", "[.]"))
    .replaceAll("://", "[:]//");

const FULL_WIDTH = 0xfee0;

/**
 * For any of the chats. What could begin markup, a mention or a command gives way to its full-width twin. Escapes would
 * not do: Slack has none for most of these, and the adapters make a mention of "@name" themselves.
 */
export const inert = (text: string) =>
  unlinked(
    text.replace(/[@#<>&*_~`|\\[\]{}]|(?<![\w:/])\/|^[-+]/g, (mark) =>
      String.fromCharCode(mark.charCodeAt(0) + FULL_WIDTH),
    ),
  );
