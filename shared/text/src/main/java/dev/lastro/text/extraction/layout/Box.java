package dev.lastro.text.extraction.layout;

/** A rectangle on a page. */
public record Box(double left, double top, double right, double bottom) {

    public static Box between(double x, double y, double otherX, double otherY) {
        return new Box(Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY));
    }

    public double width() {
        return right - left;
    }

    public double height() {
        return bottom - top;
    }

    double centreX() {
        return (left + right) / 2;
    }

    double centreY() {
        return (top + bottom) / 2;
    }

    public Box union(Box other) {
        return new Box(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }

    public boolean contains(double x, double y) {
        return x >= left && x <= right && y >= top && y <= bottom;
    }

    boolean holdsCentreOf(Box other) {
        return contains(other.centreX(), other.centreY());
    }

    /** Negative if they are apart. */
    double overlapAcross(Box other) {
        return Math.min(right, other.right) - Math.max(left, other.left);
    }

    double overlapDown(Box other) {
        return Math.min(bottom, other.bottom) - Math.max(top, other.top);
    }
}
