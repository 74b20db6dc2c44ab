import { messagesFor } from "../../../desk/mailbox.ts";
import { signedIn } from "../../../desk/signed-in.ts";

export default async function Mailbox() {
  const messages = messagesFor((await signedIn()).id);
  return (
    <main className="notice">
      <h2>Mailbox</h2>
      <p className="muted">
        It stands in for e-mail or chat, and is emptied when the demo stops. Choose it on the{" "}
        <a href="/review#/nudges">Nudges screen</a>, and your code and questions arrive here.
      </p>
      {messages.length === 0 && <p>No messages yet.</p>}
      {messages.map(({ id, subject, notes, questions, stopUrl }) => (
        <article key={id} className="ovr ovr-card">
          <h3>{subject}</h3>
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
          {questions.map(({ question, about, url }) => (
            <p key={url}>
              <a href={url}>{question}</a> {about}
            </p>
          ))}
          <a href={stopUrl}>Stop these messages</a>
        </article>
      ))}
    </main>
  );
}
