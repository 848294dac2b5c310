package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells what only frames a message, in English, Portuguese or Spanish, from what it asserts. */
final class Framing {

    private static final String SOURCES =
            "(?:documents?|documentation|passages?|sources?|context|texts?|information|evidence"
                    + "|documentos?|documentação|trechos?|fontes?|contexto|textos?|informaç(?:ão|ões)|pasajes?|fuentes?|información)";

    /** Ends at the next comma or stop. */
    private static final Pattern OPENING = Pattern.compile(
            "(?iU)^\\W*(?:"
                    + "(?:hi|hello|olá|oi|hola), (?-i:\\p{Lu})\\w+(?=!)"
                    + "|(?:hi|hello|hey|dear|olá|oi|prezad[oa]s?|car[oa]s?|hola|estimad[oa]s?)"
                    + "(?:, (?:all|team|everyone|folks|pessoal|gente|equipe)|(?: \\w+){0,3})"
                    + "|to whom it may concern|good (?:morning|afternoon|evening)|bom dia|boa (?:tarde|noite)|buen(?:os|as) \\w+"
                    + "|(?:great|good|quick) question|(?:ótima|boa|buena) (?:pergunta|pregunta)|sure|certainly|of course|claro|com certeza"
                    + "|(?:i['’]m |i am )?sorry|i apologi[sz]e|unfortunately|desculpe|infelizmente|lo siento|however|also|no entanto|porém|sin embargo"
                    + "|(?:according to|based on|segundo|de acordo com|com base n\\w+|conforme|según)(?: \\w+){0,2} "
                    + SOURCES
                    + "(?: \\w+){0,2}"
                    + ")\\s*(?:[,.!:]+|$)\\s*"
                    + "|^(?:(?:it['’]s|it is) (?:\\w+ )?(?:important to note|worth noting)|(?:please )?(?:note|keep in mind)|(?:é importante|vale) (?:notar|lembrar|ressaltar)) (?:that|que) ");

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
                    + "|for (?:more|further) (?:\\w+ )?(?:information|details)|(?:qualquer dúvida, )?(?:fique|fico|ficamos|estou|estamos) à (?:vontade|disposição)|é só (?:avisar|perguntar|falar)|(?:me )?avise"
                    + "|para (?:mais|más) (?:informaç\\w+|detalhes|información))\\b");

    private static final Pattern PLEASANTRY = Pattern.compile(
            "(?iU)^\\W*(?:"
                    + "have a (?:\\w+ )?(?:day|weekend)|you['’]re welcome|de nada|"
                    + "(?:i )?look(?:ing)? forward to|(?:fico no )?aguardo|(?:i )?hope (?:this|that|it|you|all)|(?:many )?thank(?:s| you)|thx|any \\w+ (?:would be|is) (?:\\w+ )?appreciated|how are you|(?:can|could) you (?:please )?help(?: me)?\\W*$"
                    + "|espero (?:ter|que|haber)|(?:muito )?obrigad[oa]|(?:desde já,? )?agradeço|tudo bem|(?:muchas )?gracias)(?!\\w)");

    /** What follows it is a signature. */
    private static final Pattern SIGN_OFF = Pattern.compile(
            "(?iU)^\\W*(?:(?:best|kind|warm) (?:regards|wishes)|regards|cheers|sincerely|sent from my"
                    + "|atenciosamente|abraços?|enviado do meu|saludos|(?:best|(?:many )?thank(?:s| you)(?: in advance| a lot)?|obrigad[oa]|(?:desde já,? )?agradeço|att)(?=,$))\\b");

    /** Where a courtesy or a disclaimer stops, and something is asserted after all. */
    private static final Pattern TURN = Pattern.compile(
            "(?iU)(?:; |,? \\b(?:but|however|although|though|because|since|and (?:note|remember)|so|only that"
                    + "|meaning|which means|therefore|thus|mas|porém|porque|portanto|então|o que significa|pero)\\b,? | that (?<=know that ))");

    /** "Let me know if…" asserts nothing of what follows, up to the next clause. */
    private static final Pattern CONDITION = Pattern.compile(
            "(?iU)\\b(?:if|whether|should you|se|caso|si|(?:questions?|dúvidas?|help|ajuda|information|informações) (?:about|on|with|regarding|sobre|com))\\b.*?(?=,| and (?:we|i|you)\\b|$)");

    /** Beside its formula, a courtesy may have these words, and one of its own. */
    private static final Set<String> COURTEOUS = Vocabulary.topics("""
            please let know feel free hesitate happy glad help helpful ask reach out contact check see refer visit need
            more further other any anything else additional question information details assistance support team customer
            documentation page website official hope well thanks thank advance time patience message reply answer clarifies
            understanding great good day weekend welcome best kind warm regards wishes look forward hearing
            favor fique vontade disposição avise avisar perguntar falar contato entrar qualquer dúvida ajuda ajudado ajudar
            espero obrigado obrigada agradeço mais informações detalhes consulte suporte equipe atenciosamente retorno
            gracias haber ayudado información""");

    /** A longer sentence is more than a courtesy. */
    private static final int LONGEST = 240;

    private Framing() {}

    /** What is left to be backed; empty if nothing is. */
    static String assertedIn(String sentence) {
        String rest = withoutOpenings(sentence);
        while (rest.length() <= LONGEST && startsWithAny(rest, DISCLAIMER, OFFER, PLEASANTRY, SIGN_OFF)) {
            Matcher turn = TURN.matcher(rest);
            boolean turns = turn.find();
            if (saysMoreThanACourtesy(turns ? rest.substring(0, turn.start()) : rest)) {
                return rest;
            }
            rest = turns ? withoutOpenings(rest.substring(turn.end())) : "";
        }
        return rest;
    }

    /** The words that an offer of help may use with no source. None, for any other sentence. */
    static Set<String> courteousWordsOf(String sentence) {
        return startsWithAny(sentence, OFFER) ? COURTEOUS : Set.of();
    }

    static boolean isSignOff(String sentence) {
        return startsWithAny(sentence, SIGN_OFF);
    }

    static boolean isDisclaimer(String sentence) {
        return DISCLAIMER.matcher(withoutOpenings(sentence)).lookingAt();
    }

    /** The sentences of a message to a help desk, without its greeting, pleasantries and signature. */
    static List<String> bodyOf(List<String> sentences) {
        return sentences.stream()
                .takeWhile(sentence -> !isSignOff(sentence))
                .map(Framing::withoutOpenings)
                .filter(sentence -> !sentence.isEmpty())
                .filter(sentence ->
                        !startsWithAny(sentence, PLEASANTRY) || (sentence.endsWith("?") && sentence.contains(",")))
                .toList();
    }

    private static boolean saysMoreThanACourtesy(String clause) {
        Set<String> own = Vocabulary.topics(CONDITION.matcher(clause).replaceAll(" "));
        own.removeAll(COURTEOUS);
        return own.size() > 1 && !startsWithAny(clause, DISCLAIMER);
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
