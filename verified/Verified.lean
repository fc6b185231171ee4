import Verified.Check
import Verified.Examples
