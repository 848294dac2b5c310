package dev.lastro.text.extraction.office;

import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;

/** An RTF file's colours, and whether it paints pages or cells. It is read in a pass of its own, since a shape may follow its text. */
final class RtfPalette implements RtfTokens.Listener {

    private static final int FULL = 255;
    private static final int CHANNELS = 3;

    private final BitSet whites = new BitSet();

    /** A colour without channels is the automatic one: black for letters, and none for a fill. */
    private final BitSet automatic = new BitSet();

    private boolean inColourTable;
    private int depthInHeader;
    private int colours;
    private int channels;
    private int fullChannels;
    private boolean coversEveryPage;
    private boolean fillsCells;

    private RtfPalette() {}

    static RtfPalette of(InputStream rtf) throws IOException {
        RtfPalette palette = new RtfPalette();
        new RtfTokens(rtf, palette).readAll();
        return palette;
    }

    boolean isWhite(int colour) {
        return colour >= 0 && whites.get(colour);
    }

    boolean isFill(int colour) {
        return colour >= 0 && colour < colours && !whites.get(colour) && !automatic.get(colour);
    }

    boolean coversEveryPage() {
        return coversEveryPage;
    }

    boolean fillsCells() {
        return fillsCells;
    }

    @Override
    public void openGroup() {
        depthInHeader += depthInHeader > 0 ? 1 : 0;
    }

    @Override
    public void closeGroup() {
        inColourTable = false;
        depthInHeader -= depthInHeader > 0 ? 1 : 0;
    }

    @Override
    public void control(String word, int number) {
        switch (word) {
            case "colortbl" -> inColourTable = true;
            case "red", "green", "blue" -> {
                channels++;
                fullChannels += number == FULL ? 1 : 0;
            }
            case "header", "headerl", "headerr", "headerf" -> depthInHeader = 1;
            // Whatever floats in a header lies behind the body.
            case "shpinst" -> coversEveryPage |= depthInHeader > 0;
            // A mail that was made from HTML keeps its backgrounds in tags.
            case "background", "shpfblwtxt", "fromhtml" -> coversEveryPage |= number != 0;
            case "clcbpat", "clcbpatraw", "trcbpat", "tscellcbpat" -> fillsCells |= isFill(number);
            case "clshdng", "clshdngraw", "trshdng" -> fillsCells |= number != 0;
            default -> {}
        }
    }

    @Override
    public void text(int unit) {
        if (inColourTable && unit == ';') {
            whites.set(colours, fullChannels == CHANNELS);
            automatic.set(colours, channels == 0);
            colours++;
            channels = 0;
            fullChannels = 0;
        }
    }
}
