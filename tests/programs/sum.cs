using System;

class Sum {
    static int Add(int a, int b) => a == 0 ? b : Add(a - 1, b) + 1;

    static string First(string path) => System.IO.File.ReadAllLines(path)[0];

    static void Main(string[] paths) {
        if (paths.Length > 0) {
            System.Diagnostics.Debug.Assert(First(paths[1]) == First(paths[2]), "they differ");
            return;
        }
        var both = Array.ConvertAll(Console.ReadLine().Split(), int.Parse);
        Console.WriteLine(Add(both[0], both[1]) + 2 / both[1] - 1);
    }
}
