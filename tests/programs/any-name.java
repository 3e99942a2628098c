import java.util.*;

public class Solver {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    public static void main(String[] words) {
        if (words[0].equals("recurse")) System.out.println(depth(new Scanner(System.in).nextInt()));
        if (words[0].equals("throw")) throw new IllegalStateException("on purpose");
        if (words[0].equals("thread")) new Thread(null, () -> depth(-1), "", 1 << 20).start();
        if (words[0].equals("hog")) new Thread(() -> {
            List<long[]> blocks = new ArrayList<>();
            while (true) blocks.add(new long[1 << 17]);
        }).start();
    }
}
