// 500 notes, for 50 products and 10 tasks, and for each a new request in other words. Fictional and model-labelled.
// A note has nine rivals on the same product and 49 on the same task.

/** As the note names it, and as the new request does. */
const PRODUCTS =
  `sofa|couch, laptop|notebook computer, bicycle|bike, fridge|refrigerator, trainers|running shoes, television|TV,
  mobile phone|smartphone, spectacles|eyeglasses, stroller|baby buggy, rug|carpet, cooker|oven, rucksack|backpack,
  wristwatch|timepiece, headphones|earbuds, mattress|bed, kettle|water boiler, lawnmower|grass cutter, guitar|six-string,
  perfume|fragrance, necklace|pendant, tent|camping shelter, printer|inkjet, vacuum cleaner|hoover, wardrobe|closet,
  curtains|drapes, saucepan|cooking pot, suitcase|luggage, jacket|coat, trousers|pants, camera|DSLR,
  drill|power tool, lamp|light fixture, aquarium|fish tank, barbecue|grill, treadmill|running machine, piano|keyboard instrument,
  novel|paperback, wine|bottle of merlot, bouquet|flowers, dog food|puppy kibble, tyres|car wheels, razor|electric shaver,
  doll|toy, router|wifi box, kayak|canoe, umbrella|parasol, wallet|purse, shampoo|hair wash, desk|writing table, helmet|hard hat`
    .split(/,\s+/)
    .map((pair) => pair.split("|"));

/** The note, the request that it was taught on, and the new request. */
const TASKS = [
  ["Ask for the receipt before accepting a returned %", "Start a return for the %", "She wants to send back her %"],
  ["Never promise a delivery date for the %", "When is the % being delivered?", "How soon will his % arrive?"],
  ["Get a photo when the % is damaged", "The % was damaged in transit", "Their % turned up broken"],
  ["Don't discount the % by more than 5%", "Offer a discount on the %", "Can she get the % any cheaper?"],
  ["Mention the two-year warranty on the %", "Explain the warranty for the %", "How long is his % guaranteed?"],
  [
    "Check inventory before saying that the % is in stock",
    "Is the % in stock?",
    "Do we have any % left, or are we sold out?",
  ],
  [
    "Charge no fee for cancelling an order for the %",
    "Cancel the order for the %",
    "He changed his mind and no longer wants the %",
  ],
  ["Offer instalments for the %", "Set up instalments for the %", "Could they pay monthly for a %?"],
  ["Warn about customs duty when the % ships abroad", "Ship the % abroad", "Send a % overseas to Norway"],
  [
    "Link the care guide for cleaning the %",
    "Give cleaning advice for the %",
    "How does she get stains and dirt off her %?",
  ],
];

const about = (template, product) => template.replace(/(?<!\d)%/, product);

export const CATALOGUE = PRODUCTS.flatMap(([named, asked]) =>
  TASKS.map(([text, taughtOn, request]) => ({
    text: about(text, named),
    taughtOn: about(taughtOn, named),
    request: about(request, asked),
  })),
);
