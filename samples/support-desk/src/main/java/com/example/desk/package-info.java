/** A support desk whose articles Lastro indexes. All that it says to Lastro is in {@link com.example.desk.Knowledge}. */
@NullMarked
package com.example.desk;

import org.jspecify.annotations.NullMarked;
