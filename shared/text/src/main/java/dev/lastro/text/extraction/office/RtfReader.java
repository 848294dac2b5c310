package dev.lastro.text.extraction.office;

import static java.util.Map.entry;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.WhiteText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.apache.poi.common.usermodel.fonts.FontCharset;

/** Reads RTF. Tika's reader has no tables, and keeps hidden text. */
public final class RtfReader implements RtfTokens.Listener {

    private static final Set<String> UNSEEN =
            Set.of("* fonttbl colortbl stylesheet info pict objdata fldinst nonesttables nonshppict listtable xe tc"
                    .split(" "));

    private static final Map<String, String> SIGNS = Map.ofEntries(
            entry("line", "\n"),
            entry("tab", " "),
            entry("nestcell", " "),
            entry("~", " "),
            entry("_", "-"),
            entry("emdash", "—"),
            entry("endash", "–"),
            entry("bullet", "•"),
            entry("lquote", "‘"),
            entry("rquote", "’"),
            entry("ldblquote", "“"),
            entry("rdblquote", "”"));

    private static final double TWIPS_A_POINT = 20;

    /** What a group sets, and gives up at its end. */
    private record Format(
            boolean unseen,
            boolean hidden,
            InlineText.Style style,
            RtfColouring colouring,
            int font,
            int fallbackBytes) {}

    private final ExtractedDocument document;
    private final Deque<Format> outer = new ArrayDeque<>();
    private final Map<Integer, Charset> fonts = new HashMap<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final InlineText line = new InlineText();
    private final InlineText margins = new InlineText();
    private final EdgedTable table = new EdgedTable();
    private final RtfRow row = new RtfRow();

    /** Word saves the headers and footers of first and left pages even when they are turned off. */
    private final Set<String> unusedMargins = new HashSet<>(Set.of("headerf", "footerf", "headerl", "footerl"));

    private Format format;
    private Charset codePage = Charset.forName("windows-1252");
    private int bytesToSkip;
    private int pictureWidth;
    private int headingLevel;
    private int noteDepth = -1;
    private int marginDepth = -1;
    private boolean inTable;

    private RtfReader(RtfPalette palette, ExtractedDocument document) {
        this.document = document;
        this.format = new Format(false, false, InlineText.Style.PLAIN, RtfColouring.plain(palette), 0, 1);
    }

    public static void read(IOSupplier<InputStream> rtf, ExtractedDocument document) throws IOException {
        RtfReader reader;
        try (InputStream forColours = rtf.get();
                InputStream forText = rtf.get()) {
            reader = new RtfReader(RtfPalette.of(forColours), document);
            new RtfTokens(forText, reader).readAll();
        }
        reader.inTable = false;
        reader.endParagraph();
        Margins.addOnce(reader.margins.take().lines().toList(), document);
    }

    @Override
    public void openGroup() {
        decode();
        outer.push(format);
    }

    @Override
    public void closeGroup() {
        decode();
        if (outer.size() == noteDepth) {
            append(")");
            noteDepth = -1;
        }
        if (outer.size() == marginDepth) {
            margins.append("\n");
            marginDepth = -1;
        }
        format = outer.pop();
    }

    @Override
    public void text(int unit) {
        if (bytesToSkip > 0) {
            bytesToSkip--;
        } else if (!format.unseen()) {
            bytes.write(unit);
        }
    }

    @Override
    public void control(String word, int number) {
        decode();
        format = formatAfter(word, number);
        if (word.equals("fcharset")) {
            Optional.ofNullable(FontCharset.valueOf(number))
                    .filter(charset -> charset != FontCharset.ANSI && charset != FontCharset.DEFAULT)
                    .map(FontCharset::getCharset)
                    .ifPresent(charset -> fonts.put(format.font(), charset));
        } else if (word.equals("picwgoal")) {
            pictureWidth = number;
        } else if (word.equals("pichgoal")) {
            Pictures.skip(pictureWidth / TWIPS_A_POINT, number / TWIPS_A_POINT, document);
        } else if (!format.unseen()) {
            act(word, number);
        }
    }

    private Format formatAfter(String word, int number) {
        Format now = format;
        InlineText.Style style = switch (word) {
            case "super", "up" -> number == 0 ? InlineText.Style.PLAIN : InlineText.Style.SUPERSCRIPT;
            case "sub" -> InlineText.Style.SUBSCRIPT;
            case "strike", "striked" -> number == 0 ? InlineText.Style.PLAIN : InlineText.Style.STRUCK;
            case "plain", "nosupersub" -> InlineText.Style.PLAIN;
            default -> now.style();
        };
        boolean hidden =
                (word.equals("v") || word.equals("deleted")) ? number != 0 : (now.hidden() && !word.equals("plain"));
        // A footnote or a text box may be marked as something that a reader is free to pass over.
        boolean seenAfterAll = (word.equals("footnote") || word.equals("shptxt"))
                && outer.stream().skip(word.equals("shptxt") ? 1 : 0).noneMatch(Format::unseen);
        return new Format(
                !seenAfterAll && (now.unseen() || UNSEEN.contains(word) || unusedMargins.contains(word)),
                hidden,
                style,
                now.colouring().after(word, number),
                word.equals("f") ? number : now.font(),
                word.equals("uc") ? number : now.fallbackBytes());
    }

    private void act(String word, int number) {
        switch (word) {
            case "ansicpg" -> codePage = Charset.forName("windows-" + number, codePage);
            case "u" -> {
                append(Character.toString((char) number));
                bytesToSkip = format.fallbackBytes();
            }
            case "footnote" -> {
                noteDepth = outer.size();
                append(" (");
            }
            case "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf" ->
                marginDepth = outer.size();
            case "titlepg" -> unusedMargins.removeAll(Set.of("headerf", "footerf"));
            case "facingp" -> unusedMargins.removeAll(Set.of("headerl", "footerl"));
            case "object" -> EmbeddedObjects.warn(document);
            default -> {
                append(SIGNS.getOrDefault(word, ""));
                if (marginDepth < 0) {
                    layOut(word, number);
                } else if (word.equals("par") || word.equals("cell")) {
                    margins.append("\n");
                }
            }
        }
    }

    private void layOut(String word, int number) {
        switch (word) {
            case "pard", "intbl" -> {
                inTable = noteDepth < 0 ? word.equals("intbl") : inTable;
                headingLevel = 0;
            }
            case "outlinelevel" -> headingLevel = number + 1;
            case "par", "sect", "page" -> endParagraph();
            case "cell" -> row.addCell(line.take());
            case "row" -> {
                row.addTo(table);
                inTable = false;
            }
            case "trowd", "cellx", "clvmrg", "clmrg" -> row.define(word, number);
            default -> {}
        }
    }

    private void endParagraph() {
        if (inTable || noteDepth >= 0 || row.isBegun()) {
            line.append("\n");
            return;
        }
        table.addTo(document);
        if (headingLevel > 0 && headingLevel <= 9) {
            document.heading(headingLevel, line.take());
        } else {
            document.paragraph(line.take());
        }
    }

    private void decode() {
        append(bytes.toString(fonts.getOrDefault(format.font(), codePage)));
        bytes.reset();
    }

    private void append(String text) {
        if (!format.hidden()) {
            InlineText target = marginDepth < 0 ? line : margins;
            target.append(
                    format.colouring().isWhiteOnWhite() ? WhiteText.gapFor(text, document) : text, format.style());
        }
    }
}
