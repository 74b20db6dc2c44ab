import type { InstructionCues } from "./cues.ts";

export const polish: InstructionCues = {
  smallTalk: `nie (dzięki|dziękuję|szkodzi|ważne|ma (problemu|sprawy|za co)|martw się|wiem|sądzę|rozumiem|pamiętam|teraz|trzeba$)[^,]{0,60}
    to wszystko|jak zawsze|(chodziło mi|miał[ea]m na myśli)[^,]{0,60}|jeszcze nie|mój błąd`,
  fillers: "proszę|i|a|ale|ok|dobra|więc|czy możesz|możesz",
  question: "co|czy|któr[yae]|kto|gdzie|ile|jak[iae]?|jakie",
  rule: `zawsze|^nigdy|nigdy$|nigdy więcej|od (teraz|dziś|dzisiaj)|odtąd|(w przyszłości|na przyszłość)
    następnym razem|za każdym razem|domyślnie|nasza (polityka|zasada)|^pamiętaj|nie wolno|zakaz
    nie [a-z]+(amy|emy|imy|ymy)`,
  prohibition: `^nie ([a-z]+(aj|uj|ij|yj|cie)|pisz|mów|rób|proś|dzwoń|licz)|^przestań|^unikaj|^(żadnych|bez)(?= [^ ,])
    nie (możesz|należy|powin*)`,
  complaint: `zapomniał[ea]ś|pomin[ąę]ł[ea]ś|trzeba było|(już )?(ci )?mówił[ea]m|(to jest |to )?(źle|błędne)$|nie tak$
    ^(o wiele )?(za|zbyt) [a-z]+$`,
  denial: "^nie$",
  obligation: "musisz|musi|muszą|trzeba|należy|powin*|upewnij się|obowiązkow*|wolę|wymaga*",
  manner:
    "^([a-z]+(ywaj|iwaj|awaj|uj)|używaj|pisz|mów|zwracaj|zaczynaj|kończ|zaokrąglaj|sprawdzaj|pytaj|wysyłaj|odpowiadaj|bądź|trzymaj)(?= [^ ,])",
  action: "^(napisz|odpowiedz|dodaj|sprawdź|zapytaj|poproś|potwierdź|wyślij|podaj|przekaż|użyj)(?= [^ ,])(?! mi )",
  convention: "używamy|mówimy|piszemy|podajemy|(idą|trafia|trafiają) do",
  replacement: "zamiast|a nie|^nie (w|na|po|z|do)|tylko",
  universal: "każd*|zanim|najpierw|chyba że",
  general: "gdy|kiedy|jeśli|jeżeli|wszyst*|bez|przed|powyżej #",
  style: "ton|format*|powitani*|podpis*|temat*|emoji|emotikon*|krótk*|formaln*|per pan*",
  replies: "odpowiedzi*|wiadomości*|klient*",
  particular: "^(dzięki|dziękuję|super|świetnie|tak|teraz)|dziś|dzisiaj|jutro|wczoraj|jeszcze|ten drugi|przepraszam",
  thisCaseOnly: "dla (tego|tej) (klienta|klientki|zamówienia)|w tym przypadku|na (dziś|razie)|tym razem",
  redraft:
    "^(napisz|zrób|spróbuj) (to )?(jeszcze raz|ponownie|krócej|prościej)|^(przeredaguj|skróć)($| to)|^krócej( proszę|$)",
  emphasis: "zawsze|nigdy|nie|proszę|od teraz|na przyszłość|znowu|źle|tak",
  exclusion: "pomijaj|pomiń|usuń|usuwaj|unikaj",
  qualifier: "zanim|przed|bez|dopóki|powyżej|poniżej|tylko",
  when: "gdy|kiedy|jeśli|jeżeli",
  unless: "chyba że|z wyjątkiem|oprócz",
};
