package dev.lastro.text.grounding;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells what only frames a message, in English, Portuguese or Spanish, from what it asserts. */
final class Framing {

    private static final String SOURCES =
            "(?:documents?|documentation|passages?|sources?|context|texts?|information|evidence"
                    + "|documentos?|documentação|trechos?|fontes?|contexto|textos?|informaç(?:ão|ões)|pasajes?|fuentes?|información)";

    /** Ends at the next comma or stop. */
    private static final Pattern OPENING = Pattern.compile("(?iU)^\\W*(?:"
            + "(?:hi|hello|hey|dear|olá|oi|prezad[oa]s?|car[oa]s?|hola|estimad[oa]s?)"
            + "(?:, (?:all|team|everyone|folks|pessoal|gente|equipe)|(?: \\w+){0,3})"
            + "|good (?:morning|afternoon|evening)|bom dia|boa (?:tarde|noite)|buen(?:os|as) \\w+"
            + "|(?:great|good|quick) question|(?:ótima|boa|buena) (?:pergunta|pregunta)|sure|certainly|of course|claro|com certeza"
            + "|(?:i['’]m |i am )?sorry|i apologi[sz]e|unfortunately|desculpe|infelizmente|lo siento|however|also|no entanto|porém|sin embargo"
            + "|(?:according to|based on|segundo|de acordo com|com base n\\w+|conforme|según)(?: \\w+){0,2} " + SOURCES
            + "(?: \\w+){0,2}"
            + ")\\s*(?:[,.!:]+|$)\\s*");

    /** Says what the passages lack, which none of them could back. */
    private static final Pattern DISCLAIMER = Pattern.compile(
            "(?iU)^\\W*(?:(?:\\w+ ){0,3}?(?:"
                    + SOURCES
                    + "(?: \\w+){0,2} (?:do(?:es)?(?: not|n['’]t)|não|no) (?:\\w+ly )?(?:say|mention|specify|state|indicate|provide|include|contain|cover|address|give|list|explain|describe"
                    + "|diz|informa|menciona|especifica|indica|cont[eéê]m|tra[zt]|dice|contiene)"
                    + "|(?:do(?:es)?(?: not|n['’]t)|(?:is|are) not|não|no se) (?:say|mention|specif|menciona|especifica)"
                    + "|i (?:do not|don['’]t|could not|couldn['’]t|cannot|can['’]t) (?:know|find|tell|answer|have (?:\\w+ ){0,2}(?:information|details))"
                    + ")|there is no (?:\\w+ )?(?:information|mention)|não (?:há|encontrei|tenho) (?:\\w+ )?(?:informaç|menção)|não sei|no hay información)");

    private static final Pattern OFFER =
            Pattern.compile("(?iU)^\\W*(?:(?:if|se|caso|si) [^,]{1,80}, ?)?(?:please |just |por favor,? )?(?:"
                    + "let (?:me|us) know|feel free|(?:do not|don['’]t) hesitate|(?:i['’]m |i am )?(?:happy|glad) to help"
                    + "|for (?:more|further) (?:\\w+ )?(?:information|details)|(?:fique|fico|estou) à (?:vontade|disposição)|é só (?:avisar|perguntar|falar)|(?:me )?avise"
                    + "|para (?:mais|más) (?:informaç\\w+|detalhes|información))\\b");

    private static final Pattern PLEASANTRY = Pattern.compile(
            "(?iU)^\\W*(?:"
                    + "(?:i )?look(?:ing)? forward to|(?:fico no )?aguardo|(?:i )?hope (?:this|that|it|you|all)|(?:many )?thank(?:s| you)|how are you|(?:can|could) you (?:please )?help(?: me)?\\W*$"
                    + "|espero (?:ter|que|haber)|(?:muito )?obrigad[oa]|(?:desde já,? )?agradeço|tudo bem|(?:muchas )?gracias)(?!\\w)");

    /** What follows it is a signature. */
    private static final Pattern SIGN_OFF = Pattern.compile(
            "(?iU)^\\W*(?:(?:best|kind|warm) (?:regards|wishes)|regards|cheers|sincerely|sent from my"
                    + "|atenciosamente|abraços?|enviado do meu|saludos|(?:best|thanks|thank you|obrigad[oa]|att)(?=,$))\\b");

    /** Where a courtesy or a disclaimer stops, and something is asserted after all. */
    private static final Pattern TURN = Pattern.compile(
            "(?iU)(?:; |,? \\b(?:but|however|although|though|because|since|and (?:note|remember)|so|only that|mas|porém|porque|pero)\\b,? | that (?<=know that ))");

    /** A longer sentence is more than a courtesy. */
    private static final int LONGEST = 240;

    private Framing() {}

    /** What is left to be backed; empty if nothing is. */
    static String assertedIn(String sentence) {
        String rest = withoutOpenings(sentence);
        while (rest.length() <= LONGEST && startsWithAny(rest, DISCLAIMER, OFFER, PLEASANTRY, SIGN_OFF)) {
            Matcher turn = TURN.matcher(rest);
            rest = turn.find() ? withoutOpenings(rest.substring(turn.end())) : "";
        }
        return rest;
    }

    static boolean isDisclaimer(String sentence) {
        return DISCLAIMER.matcher(withoutOpenings(sentence)).lookingAt();
    }

    /** The sentences of a message to a help desk, without its greeting, pleasantries and signature. */
    static List<String> bodyOf(List<String> sentences) {
        return sentences.stream()
                .takeWhile(sentence -> !startsWithAny(sentence, SIGN_OFF))
                .map(Framing::withoutOpenings)
                .filter(sentence -> !sentence.isEmpty())
                .filter(sentence ->
                        !startsWithAny(sentence, PLEASANTRY) || (sentence.endsWith("?") && sentence.contains(",")))
                .toList();
    }

    private static boolean startsWithAny(String text, Pattern... patterns) {
        return Stream.of(patterns).anyMatch(pattern -> pattern.matcher(text).lookingAt());
    }

    private static String withoutOpenings(String sentence) {
        Matcher opening = OPENING.matcher(sentence);
        while (opening.lookingAt()) {
            opening.region(opening.end(), sentence.length());
        }
        return sentence.substring(opening.regionStart());
    }
}
