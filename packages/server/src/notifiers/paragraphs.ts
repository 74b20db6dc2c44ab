import type { NudgeMessage } from "@overrule/core";

export const FOR_YOU_ALONE = "These links answer in your name, so do not pass them on.";

/**
 * Renders a message as paragraphs. `words` escapes captured text and `link` formats URLs for the
 * channel.
 */
export function paragraphsOf(message: NudgeMessage, words: (text: string) => string, link = (url: string) => url) {
  const { notes, questions, consoleUrl, stopUrl } = message;
  return [
    ...notes,
    ...questions.map(({ question, about, url }) => `${question}\n${words(about)}\n${link(url)}`),
    ...(questions.length > 0 ? [FOR_YOU_ALONE] : []),
    `The console: ${link(consoleUrl)}\nStop these messages: ${link(stopUrl)}`,
  ];
}
