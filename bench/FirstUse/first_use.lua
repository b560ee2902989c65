-- Uses five of the dozen members of each of `count` types, and returns `count` if they were right.
return function(count)
  local s = 0
  for i = 0, count - 1 do
    local thing = CS.Features[("Kind%02d"):format(i)].Spawn()
    thing.Level = thing:Add(thing.hp, 1)
    if thing.Level == 2 and thing:Rename("orc") == 3 then s = s + 1 end
  end
  return s
end
