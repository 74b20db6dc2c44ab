import type { InstructionCues } from "./cues.ts";

export const dutch: InstructionCues = {
  smallTalk: `nee (bedankt|dank je|dankje)|geen (probleem|zorgen|idee|haast)|maakt niet uit|laat maar
    dat (was het|is alles)|zoals altijd|ik (weet|denk|snap|begrijp) (het )?niet[^,]{0,60}
    ik bedoelde[^,]{0,60}|nog (niet|nooit|altijd)|niet (nu|nodig)|mijn fout`,
  fillers: "alsjeblieft|alstublieft|aub|graag|en|maar|ok|oké|dus|nee|kun je|kan je|wil je",
  question: "wat|welke?|wie|waar|hoe|hoeveel|(is|zijn|heeft|hebben) [^ ,]+",
  rule: `altijd|nooit|voortaan|vanaf nu|in (de toekomst|het vervolg)|(de )?volgende keer|(elke|iedere) keer
    standaard|ons beleid|onze regel|verboden|^(we|wij)( [^ ,]+){1,4} (niet|geen|alleen)`,
  prohibition: `^geen(?= [^ ,])|^(?!(ik|hij|zij|ze|het|dat|de|we|wij|er) )[a-z]+( [^ ,]+){0,3} (niet|geen)(?= [^ ,])
    ^niet(?= [^ ,])|^(stop|hou op) met|^vermijd|^laat … weg|(mag|mogen)( [^ ,]+){0,4} (niet|geen)`,
  complaint: `je (bent|hebt)( [^ ,]+){0,6} vergeten|je vergat|je had( [^ ,]+){0,6} moeten|ik (zei|heb je) (toch|al)
    (dat|dit) (is fout|klopt niet)|^fout$|niet zo$|^(veel )?te [a-z]+$`,
  denial: "^nee",
  obligation: "moet|moeten|zorg (ervoor|dat)|verplicht|liever",
  manner: `^(gebruik|vermeld|noem|zet|onderteken|spreek|hou|houd|begin|eindig|rond|citeer|wees|bied)(?= [^ ,])
    (gebruiken|vermelden|noemen|weglaten)$`,
  action: "^(schrijf|antwoord|voeg|controleer|check|kijk|vraag|bevestig|stuur|geef)(?= [^ ,])(?! (me|mij|een) )",
  convention: "^(we|wij) (gebruiken|zeggen|schrijven|spreken)|(gaat|gaan|hoort|horen) (naar|bij|via)",
  replacement: "in plaats van|ipv|en niet|alleen",
  universal: "elke?|iedere?|voordat|eerst|tenzij",
  general: "als|wanneer|alle|zonder|na|bij|boven( de)? #",
  style: "toon|opmaak|aanhef|handtekening|onderwerp|emoji*|kort|korter|formeel|met u",
  replies: "antwoord(en)?|bericht(en)?|klant(en)?",
  particular: "^(bedankt|dank je|top|prima|perfect|ja|nu)|vandaag|morgen|gisteren|de andere|sorry",
  thisCaseOnly: "(voor|bij|in) (deze|dit) (geval|klant|bestelling|order)|voor (vandaag|nu)|voorlopig|deze keer",
  redraft:
    "^maak (het|hem|dit|dat) … (korter|langer|vriendelijker|formeler|eenvoudiger)|^herschrijf($| (het|hem|dat))|^probeer (het )?(opnieuw|nog eens)|^(wat )?korter( graag|$)",
  emphasis: "altijd|nooit|nee|niet|geen|alsjeblieft|graag|voortaan|vanaf nu|alweer|(dat is )?fout",
  exclusion: "weglaten|verwijder|vermijd",
  qualifier: "voordat|nadat|zonder|totdat|tenzij|boven|onder|alleen",
  when: "als|wanneer|indien",
  unless: "tenzij|behalve( als| wanneer)?",
};
