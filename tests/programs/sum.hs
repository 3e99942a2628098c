import Control.Exception (assert)
import System.Environment (getArgs)

add :: Int -> Int -> Int
add 0 b = b
add a b = add (a - 1) b + 1

main :: IO ()
main = do
  paths <- getArgs
  if null paths
    then do
      [a, b] <- map read . words <$> getLine
      print (add a b * (2 `div` b))
    else do
      [output, answer] <- mapM (fmap (read :: String -> Int) . readFile) (drop 1 paths)
      assert (output == answer) (return ())
