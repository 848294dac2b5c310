package dev.lastro.text.extraction.office;

import static java.util.Objects.requireNonNull;

import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.poi.ddf.DefaultEscherRecordFactory;
import org.apache.poi.ddf.EscherContainerRecord;
import org.apache.poi.ddf.EscherOptRecord;
import org.apache.poi.ddf.EscherPropertyTypes;
import org.apache.poi.ddf.EscherSimpleProperty;
import org.apache.poi.ddf.EscherSpRecord;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.model.CHPX;
import org.apache.poi.hwpf.model.FSPA;
import org.apache.poi.hwpf.model.FSPADocumentPart;
import org.apache.poi.hwpf.model.FSPATable;
import org.apache.poi.hwpf.model.StyleSheet;
import org.apache.poi.hwpf.sprm.SprmIterator;
import org.apache.poi.hwpf.usermodel.CharacterRun;
import org.apache.poi.hwpf.usermodel.Paragraph;
import org.apache.poi.hwpf.usermodel.ShadingDescriptor;

/** Finds white text on the bare page of a Word file of 97 to 2003. POI does not read the fill of a table's cell. */
final class DocBackdrops {

    private static final int WHITE = 0xFFFFFF;

    /** Unset, automatic and white. */
    private static final Set<Integer> NO_FILL = Set.of(-1, 0xFF000000, WHITE);

    /** The operation of sprmCShd, the shade of letters since Word 2000, which POI does not decode. */
    private static final int SHADE_OF_LETTERS = 0x71;

    private final StyleSheet styles;
    private final NavigableMap<Integer, CHPX> formatsByStart = new TreeMap<>();

    /** They follow the body, its notes and its headers. */
    private final int startOfTextBoxes;

    /** The file does not record its pages, so one drawing behind the text counts for them all. */
    private final boolean coversEveryPage;

    DocBackdrops(HWPFDocument word) {
        word.getCharacterTable().getTextRuns().forEach(format -> formatsByStart.put(format.getStart(), format));
        this.styles = word.getStyleSheet();
        this.startOfTextBoxes = word.getMainTextboxRange().getStartOffset();
        // Whatever floats in a header lies behind the body.
        this.coversEveryPage =
                drawingsIn(FSPADocumentPart.HEADER, word).findAny().isPresent()
                        || drawingsIn(FSPADocumentPart.MAIN, word).anyMatch(FSPA::isFBelowText)
                        || hasPageColour(word);
    }

    boolean isWhiteOnWhite(CharacterRun run, Paragraph paragraph) {
        return run.getIco24() == WHITE
                && !coversEveryPage
                && !paragraph.isInTable()
                && paragraph.getStartOffset() < startOfTextBoxes
                && !isShade(paragraph.getShading())
                && !isShaded(run, paragraph)
                && !run.isHighlighted()
                && !(run.isOutlined() || run.isShadowed() || run.isEmbossed() || run.isImprinted());
    }

    private boolean isShaded(CharacterRun run, Paragraph paragraph) {
        CHPX format =
                requireNonNull(formatsByStart.floorEntry(run.getStartOffset())).getValue();
        for (SprmIterator changes = new SprmIterator(format.getGrpprl(), 0); changes.hasNext(); ) {
            if (changes.next().getOperation() == SHADE_OF_LETTERS) {
                return true;
            }
        }
        return isShade(
                format.getCharacterProperties(styles, paragraph.getStyleIndex()).getShd());
    }

    private static boolean isShade(ShadingDescriptor shade) {
        return shade.getIpat() != 0 || !NO_FILL.contains(shade.getCvBack().getValue());
    }

    private static Stream<FSPA> drawingsIn(FSPADocumentPart part, HWPFDocument word) {
        return new FSPATable(word.getTableStream(), word.getFileInformationBlock(), part).getShapes().stream();
    }

    /** The colour is that of a shape which POI does not list. The drawings' records have one byte between them. */
    private static boolean hasPageColour(HWPFDocument word) {
        int next = word.getFileInformationBlock().getFcDggInfo();
        int end = next + word.getFileInformationBlock().getLcbDggInfo();
        while (next < end) {
            EscherContainerRecord drawing = new EscherContainerRecord();
            next += drawing.fillFields(word.getTableStream(), next, new DefaultEscherRecordFactory()) + 1;
            if (drawing.getChildContainers().stream().anyMatch(DocBackdrops::coloursThePage)) {
                return true;
            }
        }
        return false;
    }

    private static boolean coloursThePage(EscherContainerRecord shape) {
        EscherSpRecord kind = shape.getChildById(EscherSpRecord.RECORD_ID);
        EscherOptRecord properties = shape.getChildById(EscherOptRecord.RECORD_ID);
        return kind != null
                && properties != null
                && (kind.getFlags() & EscherSpRecord.FLAG_BACKGROUND) != 0
                && (properties.lookup(EscherPropertyTypes.FILL__FILLTYPE) != null
                        || (properties.lookup(EscherPropertyTypes.FILL__FILLCOLOR) instanceof EscherSimpleProperty fill
                                && fill.getPropertyValue() != WHITE));
    }
}
