package dev.lastro.text.extraction.markup;

import dev.lastro.text.extraction.document.InlineText;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** Writes a formula on one line, so that a half does not become twelve. */
public final class Formulas {

    private static final Pattern SIMPLE = Pattern.compile("[\\p{L}\\p{N}.]*");

    private Formulas() {}

    /** From Word's markup. */
    public static String ofOfficeMath(XmlElement math) {
        Function<String, String> part = name -> ofOfficeMath(math.child(name));
        XmlElement properties = math.child(math.name() + "Pr");
        return switch (math.name()) {
            case "t" -> math.text();
            case "del" -> "";
            case "f" -> fraction(part.apply("num"), part.apply("den"));
            case "sSup", "sSub", "sSubSup" -> scripts(part.apply("e"), part.apply("sub"), part.apply("sup"));
            case "limLow" -> scripts(part.apply("e"), part.apply("lim"), "") + " ";
            case "rad" -> root(part.apply("deg"), part.apply("e"));
            case "nary" ->
                scripts(sign(properties, "chr", "∫"), part.apply("sub"), part.apply("sup")) + " " + part.apply("e");
            case "func" -> part.apply("fName") + " " + part.apply("e");
            case "d" -> sign(properties, "begChr", "(") + joined(math, "e", ", ") + sign(properties, "endChr", ")");
            case "mr" -> joined(math, "e", ", ") + "; ";
            case "eqArr" -> joined(math, "e", "; ");
            default -> math.children().map(Formulas::ofOfficeMath).collect(Collectors.joining());
        };
    }

    static String ofMathMl(Element math) {
        IntFunction<String> part = index -> index < math.childrenSize() ? ofMathMl(math.child(index)) : "";
        return switch (math.normalName()) {
            case "mfrac" -> fraction(part.apply(0), part.apply(1));
            case "msup", "mover" -> scripts(part.apply(0), "", part.apply(1));
            case "msub", "munder", "msubsup", "munderover" -> scripts(part.apply(0), part.apply(1), part.apply(2));
            case "mroot" -> root(part.apply(1), part.apply(0));
            case "msqrt" -> root("", contentOf(math));
            case "mtd" -> contentOf(math) + " ";
            default -> contentOf(math);
        };
    }

    private static String contentOf(Element math) {
        return math.ownText() + math.children().stream().map(Formulas::ofMathMl).collect(Collectors.joining());
    }

    private static String joined(XmlElement math, String part, String separator) {
        return math.find(part).map(Formulas::ofOfficeMath).collect(Collectors.joining(separator));
    }

    private static String sign(XmlElement properties, String name, String usual) {
        return properties.child(name).exists() ? properties.child(name).attribute("val") : usual;
    }

    private static String fraction(String above, String below) {
        return "(" + grouped(above) + "/" + grouped(below) + ")";
    }

    private static String root(String degree, String of) {
        return InlineText.of(degree, InlineText.Style.SUPERSCRIPT) + "√" + grouped(of);
    }

    private static String scripts(String base, String below, String above) {
        String scripts =
                InlineText.of(below, InlineText.Style.SUBSCRIPT) + InlineText.of(above, InlineText.Style.SUPERSCRIPT);
        return base + scripts + (scripts.matches(".*\\p{L}") ? " " : "");
    }

    private static String grouped(String term) {
        return SIMPLE.matcher(term).matches() ? term : "(" + term + ")";
    }
}
