-- Lua values into enums, and back.
local conversion = require 'conversion'
local F = CS.Fixtures

local team = conversion('Team', F.Team)
team.takes(F.Team.Blue, 'Blue')
team.takes(1, 'Red')
team.takes(77, '77')
team.takes('Blue', 'Blue')
team.refuses(F.Access.Read, 'Team expected', 'Access')
team.refuses('Green', 'Team expected', 'Green')
team.refuses(1.5, 'Team expected')
team.refuses(0x10000000000, 'Team expected', 'out of range')
team.refuses(nil, 'Team expected', 'got nil')
team.refuses(true, 'Team expected', 'boolean')
team.gives(F.Team.Red)
team.gives('Blue', F.Team.Blue)

local tiny = conversion('Tiny', F.Tiny)
tiny.takes(-128, 'Low')
tiny.refuses(128, 'Tiny expected', 'out of range')
tiny.gives(F.Tiny.Low)

local wide = conversion('Wide', F.Wide)
wide.takes(F.Wide.Top, 'Top')
wide.takes(math.mininteger, 'Top')
wide.gives(F.Wide.Top)
